# Builds the static library NAME from the files SOURCES in FOLDER, for libraries that bring no CMake
# project of their own.
cmake_minimum_required(VERSION 3.20)
project(plain_library LANGUAGES C CXX)

list(TRANSFORM SOURCES PREPEND "${FOLDER}/")
add_library(${NAME} STATIC ${SOURCES})
target_include_directories(${NAME} PRIVATE "${FOLDER}" "${CMAKE_INSTALL_PREFIX}/include/SDL2")
install(TARGETS ${NAME})
