# What motes.exe needs besides its code. packaging/windows/build puts it into the download.

find_program(RSVG_PROGRAM rsvg-convert REQUIRED)
find_program(ICOTOOL_PROGRAM icotool REQUIRED)
set(drawing "${PROJECT_SOURCE_DIR}/packaging/org.motes.Motes.svg")
foreach(size 16 20 24 32 40 48 64 256)
  list(APPEND draw_icons COMMAND "${RSVG_PROGRAM}" -w ${size} -o icon-${size}.png "${drawing}")
  list(APPEND icons --raw=icon-${size}.png)
endforeach()
set(icon "${PROJECT_BINARY_DIR}/motes.ico")
add_custom_command(
  OUTPUT "${icon}"
  ${draw_icons}
  COMMAND "${ICOTOOL_PROGRAM}" --create -o "${icon}" ${icons}
  DEPENDS "${drawing}"
  COMMENT "Drawing the icon"
  VERBATIM)

enable_language(RC)
set(manifest "${PROJECT_SOURCE_DIR}/packaging/windows/motes.manifest")
configure_file(packaging/windows/motes.rc.in motes.rc @ONLY)
set_source_files_properties("${PROJECT_BINARY_DIR}/motes.rc" PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
add_library(motes_resources OBJECT "${PROJECT_BINARY_DIR}/motes.rc")
target_link_libraries(motes PRIVATE motes_resources)

# Each thread gets 8 MiB of stack, as on Linux, since the limits on nesting in files and rules were
# chosen for that. Without a time stamp, the same source gives the same file.
target_link_options(motes PRIVATE LINKER:--stack,8388608 LINKER:--no-insert-timestamp)
# With MinGW 10's headers, Clang 19 puts a copy of __cpuidex into many of SDL's object files.
target_link_options(motes PRIVATE LINKER:--allow-multiple-definition)
# SDL.h includes every header of intrinsics, among them a deprecated one.
target_compile_definitions(SDL2::SDL2-static INTERFACE _CLANG_DISABLE_CRT_DEPRECATION_WARNINGS)
