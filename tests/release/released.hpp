#pragma once

#include <zlib.h>

#include "core/embedded.hpp"
#include "io/json.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

/// What the first release stored and printed. These tests go through the command line, as users'
/// scripts do, so that they need not change when the code behind it does.
namespace motes::test {

inline std::string released_file(const std::string& name) {
  return fixture("release-0.1.0/" + name).string();
}

inline Value released_hashes(const std::string& name) {
  return parse_json(read_file(released_file(name), 1U << 20U));
}

/// The flock lays its text out in the system's Inter Bold, whose letters differ between versions.
/// The hashes of such a scene were taken with 4.0 beta 7, and say nothing about another version.
inline bool steps_as_released(const std::string& name) {
  if (name != "flock/word" && name != "flock-word.motes") return true;
  const std::string_view font = embedded_file(embedded_fonts(), "Inter-Bold.otf");
  const bool is_same_font =
      crc32_z(0, reinterpret_cast<const Bytef*>(font.data()), font.size()) == 0xEA9AE602;
  if (!is_same_font)
    WARN("The steps of " << name << " are not checked with this version of Inter.");
  return is_same_font;
}

/// The summary of `motes run ARGUMENTS` on the CPU, which must succeed.
inline Value summary_of_run(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"run", "--backend", "cpu"});
  const Outcome outcome = run_motes(arguments);
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.summary();
}

inline std::string hash_of_run(const std::vector<std::string>& arguments) {
  return summary_of_run(arguments).at("hash").text();
}

}  // namespace motes::test
