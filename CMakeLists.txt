cmake_minimum_required(VERSION 3.20)
project(motes VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A sandbox for emergent particle systems")

option(MOTES_TESTS "Build the tests" OFF)
option(MOTES_UNITY "Compile each folder as one file, which is several times quicker" ON)
option(MOTES_WERROR "Treat warnings as errors" OFF)
option(MOTES_FUZZ "Build the libFuzzer targets, which needs Clang" OFF)
set(MOTES_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 doubles the build time for nothing; the layers with simple hot loops ask for it themselves.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(MOTES_SANITIZE)
  set(sanitize -fsanitize=${MOTES_SANITIZE})
  add_compile_options(${sanitize} -fno-sanitize-recover=all -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS
                      $<$<BOOL:${MOTES_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_link_options(${sanitize})
endif()

include(CheckCXXCompilerFlag)
include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Law.cmake)
include(cmake/Unity.cmake)

add_subdirectory(src)
if(MOTES_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MOTES_TESTS OR MOTES_FUZZ)
  add_subdirectory(fuzz)
endif()
include(cmake/Install.cmake)
