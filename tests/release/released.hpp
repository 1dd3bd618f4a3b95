#pragma once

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
