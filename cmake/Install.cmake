# What `cmake --install` puts in place: the component `program`, which is also the Debian package,
# and the component `library`.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS motes)
install(FILES packaging/org.motes.Motes.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES packaging/org.motes.Motes.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES packaging/org.motes.Motes.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES packaging/org.motes.Motes.svg
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
execute_process(COMMAND gzip -9nc "${PROJECT_SOURCE_DIR}/packaging/motes.1"
                OUTPUT_FILE "${PROJECT_BINARY_DIR}/motes.1.gz" COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/motes.1)
install(FILES "${PROJECT_BINARY_DIR}/motes.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
install(FILES assets/README.md assets/OFL.txt DESTINATION "${CMAKE_INSTALL_DOCDIR}/licenses")
# The code of these is compiled into the program, so their notices go with it.
foreach(package fonts-dejavu-core fonts-fork-awesome fonts-inter fonts-jetbrains-mono
                libcli11-dev libfast-float-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev
                libkissfft-dev libtbb-dev libtomlplusplus-dev nlohmann-json3-dev python3-glad)
  get_filename_component(notice "/usr/share/doc/${package}/copyright" REALPATH)
  install(FILES "${notice}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licenses" RENAME "${package}.txt"
          OPTIONAL)
endforeach()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/motes")
get_property(app_layers GLOBAL PROPERTY MOTES_LAYERS)
set(engine_layers platform core cpu rule tracks models io play check)
list(TRANSFORM engine_layers PREPEND motes_)
list(REMOVE_ITEM app_layers ${engine_layers})
install(TARGETS ${engine_layers} motes_public_engine EXPORT EngineTargets
        ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/motes")
install(TARGETS ${app_layers} glad motes_public_app EXPORT AppTargets
        ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/motes")
install(EXPORT EngineTargets NAMESPACE motes:: DESTINATION "${package_folder}")
install(EXPORT AppTargets NAMESPACE motes:: DESTINATION "${package_folder}")
install(DIRECTORY include/motes TYPE INCLUDE)
# What `motes_add_law` compiles a law with. They are no part of the interface.
install(DIRECTORY src/core src/cpu DESTINATION "${CMAKE_INSTALL_LIBDIR}/motes/kernels"
        FILES_MATCHING PATTERN "*.hpp")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/motesConfigVersion.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/motesConfig.cmake "${PROJECT_BINARY_DIR}/motesConfigVersion.cmake"
              cmake/Libraries.cmake cmake/Law.cmake cmake/law.cpp.in cmake/law.hpp.in
        DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};motes;program;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Motes authors <motes@localhost>" CACHE STRING
    "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "sandbox for emergent particle systems")
set(CPACK_PACKAGE_DESCRIPTION
    "Drag a slider, stir with the mouse, and watch coral, creatures, silk, flocks
and crowds come out of a few simple rules. Any moment can be rewound to,
saved as a picture that reopens, or rendered as a video.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL loads these at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
