# motes_layer(NAME [PATTERN...]): the library motes_NAME, made of the sources that match a pattern,
# or else of all in the folder NAME.
function(motes_layer name)
  if(ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  endif()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(motes_${name} STATIC ${sources})
  add_library(motes::detail_${name} ALIAS motes_${name})
  set_target_properties(motes_${name} PROPERTIES EXPORT_NAME detail_${name})
  set_property(GLOBAL APPEND PROPERTY MOTES_LAYERS motes_${name})
  target_compile_options(motes_${name} PRIVATE -Wall -Wextra -Wconversion
                         $<$<BOOL:${MOTES_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns of overlapping copies in `"text" + std::string` (its bug 105329).
    target_compile_options(motes_${name} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # GCC would note at length that it passes pairs of floats unlike GCC 9.
    target_compile_options(motes_${name} PRIVATE -Wno-psabi)
  endif()
  target_link_libraries(motes_${name} PRIVATE fmt::fmt)
  if(MOTES_SANITIZE MATCHES "address" AND (MOTES_FUZZ OR name MATCHES "core|cpu|models"))
    target_compile_options(motes_${name} PRIVATE -O1)
  elseif(MOTES_SANITIZE)
    target_compile_options(motes_${name} PRIVATE -O0)
    if(name MATCHES "app|cli")
      target_compile_options(motes_${name} PRIVATE -fno-sanitize=null,alignment,vptr)
    endif()
  elseif(name MATCHES "app|check|cli|explore|gpu|lab|play|render|studio|tracks|window")
    # No loop over particles runs in these, and optimizing them fully would double the build time.
    target_compile_options(motes_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  elseif(name MATCHES "core|cpu")
    target_compile_options(motes_${name} PRIVATE $<$<CONFIG:Release>:-O3>)
  endif()
  motes_unite_folders(motes_${name} ${sources})
endfunction()

# Highway includes such a source once for each instruction set, so it cannot be joined to others.
function(motes_for_each_instruction_set source)
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
  if(MOTES_SANITIZE MATCHES "address")
    # These checks pin each temporary vector in memory, and compiling crawls.
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
                 -fno-sanitize-address-use-after-scope -fno-sanitize=undefined)
  endif()
endfunction()

if(WIN32)
  motes_layer(platform platform/*.cpp platform/windows/*.cpp)
  motes_layer(display platform/windows/display/*.cpp)
  foreach(layer motes_platform motes_display)
    target_compile_definitions(${layer} PRIVATE UNICODE NOMINMAX WIN32_LEAN_AND_MEAN)
  endforeach()
  target_link_libraries(motes_platform PRIVATE ws2_32)
  target_link_libraries(motes_display PRIVATE opengl32)
else()
  motes_layer(platform platform/*.cpp platform/unix/*.cpp)
  # The folder for macOS uses only SDL, so scripts/test-libc++ can ask for it on Linux.
  if(APPLE OR MOTES_DESKTOP STREQUAL "macos")
    motes_layer(display platform/macos/*.cpp)
  else()
    motes_layer(display platform/linux/*.cpp)
    target_link_libraries(motes_display PRIVATE motes_found::X11)
  endif()
endif()
target_include_directories(motes_platform PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_compile_features(motes_platform PUBLIC cxx_std_20)
target_link_libraries(motes_display PUBLIC motes_platform PRIVATE SDL2::SDL2)

motes_layer(core)
target_include_directories(motes_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                           "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>"
                           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(motes_core PUBLIC cxx_std_20)
target_link_libraries(motes_core PUBLIC motes_platform PRIVATE TBB::tbb $<BUILD_INTERFACE:motes_found::fast_float>)
target_compile_definitions(motes_core PUBLIC MOTES_VERSION="${PROJECT_VERSION}")
# Fused multiply-adds would make results depend on the processor. The other two change no value,
# and let square roots and selections vectorize.
target_compile_options(motes_core PUBLIC -ffp-contract=off
                       "$<BUILD_INTERFACE:-fno-math-errno;-fno-trapping-math>")

motes_layer(cpu)
target_link_libraries(motes_cpu PUBLIC motes_core hwy::hwy)
motes_for_each_instruction_set(cpu/cluster_search.cpp)
motes_for_each_instruction_set(cpu/neighbor_search.cpp)
target_include_directories(motes_cpu INTERFACE
                           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}/motes/kernels>")
# A law's structs hold vectors, which rules out those whose size is unknown to the compiler.
set(unwanted "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(MOTES_SANITIZE)
  # Instrumented kernels compile slowly, and one vector width runs all of their code.
  string(APPEND unwanted "|HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL")
endif()
target_compile_definitions(motes_cpu PUBLIC "HWY_DISABLED_TARGETS=(${unwanted})")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Every such processor has NEON, so this turns off Highway's choice at run time. That would mark
  # the kernels as needing AES, and GCC could not inline them into implicit constructors.
  target_compile_definitions(motes_cpu PUBLIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()

# GCC otherwise copies a struct of vectors in halves, and each later load of a whole one stalls.
check_cxx_compiler_flag("-mmove-max=256 -mstore-max=256" MOTES_WIDE_MOVES)
if(MOTES_WIDE_MOVES)
  target_compile_options(motes_cpu INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-mmove-max=256;-mstore-max=256>")
endif()

motes_layer(rule)
target_link_libraries(motes_rule PUBLIC motes_core PRIVATE motes_cpu)
motes_embed(motes_rule embedded_rule_sources FILES "${CMAKE_CURRENT_SOURCE_DIR}/rule/math.law"
            "${CMAKE_CURRENT_SOURCE_DIR}/rule/primitives.glsl")
motes_for_each_instruction_set(rule/vector_stage.cpp)

motes_layer(tracks)
target_link_libraries(motes_tracks PUBLIC motes_rule)

motes_layer(models)
target_link_libraries(motes_models PUBLIC motes_core motes_rule PRIVATE motes_found::stb)
motes_for_each_instruction_set(models/lattice/in_view.cpp)
# The flock spells with these, and the window and the contact sheets share them.
motes_embed(motes_models embedded_fonts FILES "${FONT_REGULAR}" "${FONT_BOLD}")
file(GLOB laws CONFIGURE_DEPENDS "models/*/*.law")
foreach(law IN LISTS laws)
  motes_add_law(motes_models "${law}")
  if(MOTES_SANITIZE)
    # Less optimization pins each temporary vector in memory, and compiling crawls.
    get_filename_component(name "${law}" NAME_WE)
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/laws/${name}_law.cpp" PROPERTIES
      COMPILE_OPTIONS "-O2;$<$<BOOL:${MOTES_FUZZ}>:-fno-sanitize=fuzzer-no-link>")
  endif()
endforeach()

if(MOTES_SANITIZE MATCHES "address")
  # So do these checks, for the laws and the tables of parameters.
  target_compile_options(motes_models PRIVATE -fno-sanitize-address-use-after-scope
                         -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
endif()

motes_layer(gpu)
target_link_libraries(motes_gpu PUBLIC motes_core PRIVATE glad)
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
motes_embed(motes_gpu embedded_shaders FILES ${shaders}
            "${PROJECT_SOURCE_DIR}/include/motes/detail/prelude.law"
            "${CMAKE_CURRENT_SOURCE_DIR}/core/kit/wall_path.inc")

motes_layer(window)
target_link_libraries(motes_window PUBLIC motes_gpu PRIVATE motes_display glad SDL2::SDL2)

motes_layer(io)
target_link_libraries(motes_io PUBLIC motes_models motes_tracks
                      PRIVATE nlohmann_json::nlohmann_json PNG::PNG tomlplusplus::tomlplusplus ZLIB::ZLIB
                              motes_found::csv motes_found::stb motes_found::zip motes_found::zstd)
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*/*.json"
     "${PROJECT_SOURCE_DIR}/presets/*/*.rule")
motes_embed(motes_io embedded_presets BASE "${PROJECT_SOURCE_DIR}/presets" FILES ${presets})

motes_layer(live)
target_link_libraries(motes_live PUBLIC motes_io
                      PRIVATE SDL2::SDL2 Threads::Threads motes_found::kissfft motes_found::rtmidi)

motes_layer(play)
target_link_libraries(motes_play PUBLIC motes_tracks PRIVATE motes_cpu Threads::Threads)

motes_layer(check)
target_link_libraries(motes_check PUBLIC motes_core PRIVATE motes_cpu)

motes_layer(render)
target_link_libraries(motes_render PUBLIC motes_gpu PRIVATE glad glm::glm)
# This layer's one loop over pixels.
set_source_files_properties(render/trail_painter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -O2)

motes_layer(explore)
target_link_libraries(motes_explore PUBLIC motes_play)

motes_layer(lab)
target_link_libraries(motes_lab PUBLIC motes_play motes_io PRIVATE Threads::Threads)

motes_layer(studio)
target_link_libraries(motes_studio PUBLIC motes_play motes_render motes_io PRIVATE motes_found::stb)

motes_layer(app)
target_link_libraries(motes_app PUBLIC motes_explore motes_lab motes_live motes_studio motes_window
                             motes_display
                      PRIVATE imgui::imgui SDL2::SDL2)
motes_embed(motes_app embedded_symbol_fonts FILES "${FONT_CODE}" "${FONT_SYMBOLS}" "${FONT_ICONS}")
file(GLOB thumbnails CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/thumbnails/*/*.jpg"
     "${PROJECT_SOURCE_DIR}/assets/thumbnails/icon.png")
motes_embed(motes_app embedded_thumbnails BASE "${PROJECT_SOURCE_DIR}/assets/thumbnails" FILES ${thumbnails})

motes_layer(cli)
target_link_libraries(motes_cli PUBLIC motes_app motes_check PRIVATE CLI11::CLI11)

file(GLOB bench_scenes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/bench/scenes/*.json")
motes_embed(motes_cli embedded_bench_scenes FILES ${bench_scenes})

# The two libraries that other programs link.
add_library(motes_public_engine INTERFACE)
target_link_libraries(motes_public_engine INTERFACE motes_check motes_io motes_play)
set_target_properties(motes_public_engine PROPERTIES EXPORT_NAME engine)
add_library(motes_public_app INTERFACE)
target_link_libraries(motes_public_app INTERFACE motes_cli)
set_target_properties(motes_public_app PROPERTIES EXPORT_NAME app)

add_executable(motes cli/main.cpp)
target_link_libraries(motes PRIVATE motes_cli)
