# Macros that find the libraries that Motes links. Each that is missing adds its Debian package
# to `motes_missing`. The installed CMake package includes this too.

set(motes_missing "")

macro(motes_need found package)
  if(NOT ${found})
    list(APPEND motes_missing ${package})
  endif()
endmacro()

macro(motes_find name package)
  find_package(${name} ${ARGN} QUIET)
  motes_need(${name}_FOUND ${package})
endmacro()

# For those that have no CMake config on Debian, or one that needs more than the library.
function(motes_find_library name header package)
  find_library(MOTES_${name}_LIBRARY ${name})
  find_path(MOTES_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  if(NOT MOTES_${name}_LIBRARY OR NOT MOTES_${name}_INCLUDE_DIR)
    set(motes_missing ${motes_missing} ${package} PARENT_SCOPE)
  elseif(NOT TARGET motes_found::${name})
    add_library(motes_found::${name} INTERFACE IMPORTED)
    target_include_directories(motes_found::${name} INTERFACE "${MOTES_${name}_INCLUDE_DIR}")
    target_link_libraries(motes_found::${name} INTERFACE "${MOTES_${name}_LIBRARY}")
  endif()
endfunction()

# For those of which Motes uses only a header.
function(motes_find_header name header package)
  find_path(MOTES_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  if(NOT MOTES_${name}_INCLUDE_DIR)
    set(motes_missing ${motes_missing} ${package} PARENT_SCOPE)
  elseif(NOT TARGET motes_found::${name})
    add_library(motes_found::${name} INTERFACE IMPORTED)
    target_include_directories(motes_found::${name} INTERFACE "${MOTES_${name}_INCLUDE_DIR}")
  endif()
endfunction()

# What motes::engine needs.
macro(motes_find_engine_libraries)
  find_package(Threads REQUIRED)
  motes_find(fmt libfmt-dev)
  motes_find(hwy libhwy-dev)
  motes_find(nlohmann_json nlohmann-json3-dev 3.9)
  motes_find(PNG libpng-dev)
  motes_find(TBB libtbb-dev)
  motes_find(tomlplusplus libtomlplusplus-dev)
  motes_find(ZLIB zlib1g-dev)
  motes_find_library(csv csv.h libcsv-dev)
  motes_find_library(stb stb_truetype.h libstb-dev)
  motes_find_library(zip zip.h libzip-dev)
  motes_find_library(zstd zstd.h libzstd-dev)
endmacro()

# What motes::app needs besides.
macro(motes_find_app_libraries)
  motes_find(CLI11 libcli11-dev)
  motes_find(glm libglm-dev)
  motes_find(SDL2 libsdl2-dev)
  motes_find_library(rtmidi RtMidi.h librtmidi-dev)
  motes_find_header(kissfft kissfft.hh libkissfft-dev)
  if(NOT WIN32 AND NOT APPLE)
    motes_find_library(X11 X11/Xlib.h libx11-dev)
  endif()

  # conda-forge's ImGui has a CMake config and Debian's has none. Both have the back ends built in.
  find_package(imgui CONFIG QUIET)
  if(NOT TARGET imgui::imgui)
    motes_find_library(imgui imgui.h libimgui-dev)
    add_library(imgui::imgui INTERFACE IMPORTED)
    target_include_directories(imgui::imgui INTERFACE "${MOTES_imgui_INCLUDE_DIR}/backends")
    target_link_libraries(imgui::imgui INTERFACE motes_found::imgui motes_found::stb ${CMAKE_DL_LIBS})
  endif()
endmacro()
