find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
# -B keeps compiled modules out of the source tree.
add_test(NAME reference/fixtures
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/check_fixtures.py")
