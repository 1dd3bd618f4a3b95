# Cross-compiles for 64-bit Windows with Clang, lld, and the headers and libraries of Debian's MinGW.
# MinGW's own GCC does not align 32-byte vectors on the stack, and so crashes in the AVX2 kernels.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(mingw_target x86_64-w64-mingw32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET ${mingw_target})
set(CMAKE_CXX_COMPILER_TARGET ${mingw_target})
set(CMAKE_RC_COMPILER ${mingw_target}-windres)

# Of Debian's two C++ libraries for MinGW, only the `posix` one has std::thread.
file(GLOB mingw_gcc "/usr/lib/gcc/${mingw_target}/*-posix")
set(CMAKE_CXX_FLAGS_INIT "-nostdinc++")
foreach(folder "" /${mingw_target} /backward)
  string(APPEND CMAKE_CXX_FLAGS_INIT " -isystem ${mingw_gcc}/include/c++${folder}")
endforeach()
# MinGW 10 and Clang 19 both define __cpuidex. This makes MinGW leave it to Clang.
string(APPEND CMAKE_CXX_FLAGS_INIT " -D__INTRINSIC_DEFINED___cpuidex")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread -L${mingw_gcc}")

list(APPEND CMAKE_FIND_ROOT_PATH /usr/${mingw_target})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ZLIB_USE_STATIC_LIBS ON)
