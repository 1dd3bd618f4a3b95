file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/fixtures/")
add_executable(motes_tests ${sources})
target_include_directories(motes_tests PRIVATE .)
target_link_libraries(motes_tests PRIVATE motes_cli Catch2::Catch2WithMain PNG::PNG
                      fmt::fmt motes_found::rapidcheck motes_found::stb motes_found::zip glad)
target_compile_definitions(motes_tests PRIVATE MOTES_PROGRAM="$<TARGET_FILE:motes>"
                           MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The work is in the libraries; optimizing Catch2's macros would only slow the build.
target_compile_options(motes_tests PRIVATE -O0 -Wall -Wextra)
motes_unite_folders(motes_tests ${sources})
add_dependencies(motes_tests motes)
motes_add_law(motes_tests check/faulty.law)
# Highway's functions must be inlined.
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/laws/faulty_law.cpp" cpu/square_root_test.cpp
                            PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)

set(cases_per_property 150)
if(MOTES_SANITIZE)
  set(cases_per_property 40)
endif()
set(environment MOTES_GL_DEBUG=1 "RC_PARAMS=seed=1 max_success=${cases_per_property}")

# One CTest entry a file: with -#, Catch2 tags each test with its file's name.
file(GLOB_RECURSE test_files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_test.cpp)
foreach(file IN LISTS test_files)
  get_filename_component(tag "${file}" NAME_WE)
  string(REPLACE "_test.cpp" "" name "${file}")
  set(command $<TARGET_FILE:motes_tests> "-#" "[#${tag}]")
  if(file MATCHES "^app/")
    add_test(NAME "${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/app/on-desktop" ${command})
    set_tests_properties("${name}" PROPERTIES RUN_SERIAL ON)
  else()
    add_test(NAME "${name}" COMMAND ${command})
  endif()
  set_tests_properties("${name}" PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}" FAIL_REGULAR_EXPRESSION "No test cases matched")
endforeach()

if(MOTES_SANITIZE)
  target_sources(motes PRIVATE keep_libraries.c)
  target_sources(motes_tests PRIVATE keep_libraries.c)
  target_compile_options(motes_tests PRIVATE -fno-sanitize=undefined)
else()
  add_test(NAME gpu/zink COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/gpu/on-zink" $<TARGET_FILE:motes> $<TARGET_FILE:motes_tests> "-#"
           "[#gpu_driver_test],[#gpu_tools_test],[#gpu_traffic_test],[#gpu_failure_test],[#splatter_test],*GPU*")
  set_tests_properties(gpu/zink PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
  add_test(NAME docs/commands COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/app/on-desktop" python3 -B
                                      "${CMAKE_CURRENT_SOURCE_DIR}/docs/run_commands.py" $<TARGET_FILE:motes>)
  set_tests_properties(docs/commands PROPERTIES TIMEOUT 900)
  add_test(NAME install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/check" "${PROJECT_BINARY_DIR}"
                                "${CMAKE_CXX_COMPILER}" "${CMAKE_PREFIX_PATH}")
endif()

# What ThreadSanitizer runs, without the minutes that the rest takes to compile.
if(MOTES_SANITIZE STREQUAL "thread")
  add_executable(motes_thread_tests play/player_thread_test.cpp explore/variant_pool_test.cpp app/session/worker_test.cpp
                 support/scenes.cpp ../src/app/session/worker.cpp)
  target_include_directories(motes_thread_tests PRIVATE .)
  target_link_libraries(motes_thread_tests PRIVATE motes_explore motes_io motes_window motes_cpu motes_display
                        Catch2::Catch2WithMain)
  target_compile_definitions(motes_thread_tests PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(motes_thread_tests PRIVATE -O0)
  set_target_properties(motes_thread_tests PROPERTIES UNITY_BUILD ${MOTES_UNITY})
endif()

# Never built here, only listed for the linter. The test `install` builds them as a user would.
add_library(motes_examples OBJECT EXCLUDE_FROM_ALL ../examples/chase/chase.cpp ../examples/step/step.cpp
            ../examples/vicsek/vicsek.cpp)
motes_add_law(motes_examples ../examples/vicsek/vicsek.law)

add_subdirectory(reference)
