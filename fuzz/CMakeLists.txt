# Without MOTES_FUZZ it is only compiled, so that it keeps up with the readers.
add_library(motes_fuzz_targets OBJECT readers.cpp seeds.cpp ../tests/support/zips.cpp
            ../tests/support/random_rules.cpp ../tests/support/sample_pictures.cpp
            ../tests/support/creature_edits.cpp ../tests/support/sounds.cpp)
target_include_directories(motes_fuzz_targets PRIVATE . ../tests)
target_link_libraries(motes_fuzz_targets PUBLIC motes_live motes_play motes_found::zip ZLIB::ZLIB
                      fmt::fmt motes_found::stb)
set_target_properties(motes_fuzz_targets PROPERTIES UNITY_BUILD ${MOTES_UNITY})
if(MOTES_FUZZ)
  add_executable(motes_fuzz)
  target_link_libraries(motes_fuzz PRIVATE motes_fuzz_targets -fsanitize=fuzzer)
else()
  target_compile_options(motes_fuzz_targets PRIVATE -O0 -Wall -Wextra)
endif()
