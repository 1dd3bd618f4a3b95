# Finds every library, and names the Debian package of whatever is missing.

set(missing_packages "")

macro(motes_need found package)
  if(NOT ${found})
    list(APPEND missing_packages ${package})
  endif()
endmacro()

macro(motes_find name package)
  find_package(${name} ${ARGN} QUIET)
  motes_need(${name}_FOUND ${package})
endmacro()

find_package(Threads REQUIRED)
motes_find(CLI11 libcli11-dev)
motes_find(fmt libfmt-dev)
motes_find(glm libglm-dev)
motes_find(hwy libhwy-dev)
motes_find(nlohmann_json nlohmann-json3-dev 3.9)
motes_find(PNG libpng-dev)
motes_find(SDL2 libsdl2-dev)
motes_find(TBB libtbb-dev)

find_library(CSV_LIBRARY csv)
find_path(CSV_INCLUDE_DIR csv.h)
motes_need(CSV_LIBRARY libcsv-dev)

find_library(STB_LIBRARY stb)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb)
motes_need(STB_LIBRARY libstb-dev)

find_program(GLAD_PROGRAM glad)
motes_need(GLAD_PROGRAM python3-glad)

# conda-forge's ImGui has a CMake config and Debian's has none. Both have the back ends built in.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  find_library(IMGUI_LIBRARY imgui)
  find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
  motes_need(IMGUI_LIBRARY libimgui-dev)
  add_library(imgui::imgui INTERFACE IMPORTED)
  target_include_directories(imgui::imgui INTERFACE "${IMGUI_INCLUDE_DIR}"
                             "${IMGUI_INCLUDE_DIR}/backends")
  target_link_libraries(imgui::imgui INTERFACE "${IMGUI_LIBRARY}" "${STB_LIBRARY}" ${CMAKE_DL_LIBS})
endif()

set(font_folders share/fonts/opentype/inter share/fonts/truetype/fork-awesome)
find_file(FONT_REGULAR Inter-Regular.otf PATH_SUFFIXES ${font_folders})
find_file(FONT_BOLD Inter-Bold.otf PATH_SUFFIXES ${font_folders})
find_file(FONT_ICONS forkawesome-webfont.ttf PATH_SUFFIXES ${font_folders})
motes_need(FONT_REGULAR fonts-inter)
motes_need(FONT_ICONS fonts-fork-awesome)

if(MOTES_TESTS)
  motes_find(Catch2 catch2)
endif()

if(missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Motes needs more packages. On Debian or Ubuntu, run scripts/motes or:\n"
                      "  sudo apt-get install ${missing_packages}")
endif()

set(glad_folder "${PROJECT_BINARY_DIR}/glad")
add_custom_command(
  OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
  COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.3 --extensions GL_KHR_debug
          --out-path "${glad_folder}" c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_folder}/include")
