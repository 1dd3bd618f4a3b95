# Finds everything that the build needs, and names the Debian package of whatever is missing.

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
motes_find_engine_libraries()
motes_find_app_libraries()

motes_find_header(fast_float fast_float/fast_float.h libfast-float-dev)

find_program(GLAD_PROGRAM glad)
motes_need(GLAD_PROGRAM python3-glad)

set(font_folders share/fonts/opentype/inter share/fonts/truetype/dejavu share/fonts/truetype/fork-awesome
                 share/fonts/truetype/jetbrains-mono)
# The fonts are embedded, so a cross build takes this computer's.
set(font_search PATHS /usr PATH_SUFFIXES ${font_folders} NO_CMAKE_FIND_ROOT_PATH)
find_file(FONT_REGULAR Inter-Regular.otf ${font_search})
find_file(FONT_BOLD Inter-Bold.otf ${font_search})
find_file(FONT_CODE JetBrainsMono-Regular.ttf ${font_search})
find_file(FONT_SYMBOLS DejaVuSans.ttf ${font_search})
find_file(FONT_ICONS forkawesome-webfont.ttf ${font_search})
motes_need(FONT_REGULAR fonts-inter)
motes_need(FONT_CODE fonts-jetbrains-mono)
motes_need(FONT_SYMBOLS fonts-dejavu-core)
motes_need(FONT_ICONS fonts-fork-awesome)

if(MOTES_TESTS)
  motes_find(Catch2 catch2)
  motes_find_library(rapidcheck rapidcheck.h librapidcheck-dev)
endif()

if(motes_missing)
  list(JOIN motes_missing " " motes_missing)
  message(FATAL_ERROR "Motes needs more packages. On Debian or Ubuntu, run scripts/motes or:\n"
                      "  sudo apt-get install ${motes_missing}")
endif()

set(glad_folder "${PROJECT_BINARY_DIR}/glad")
add_custom_command(
  OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
  COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.3 --extensions GL_KHR_debug
          --out-path "${glad_folder}" c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "$<BUILD_INTERFACE:${glad_folder}/include>")
