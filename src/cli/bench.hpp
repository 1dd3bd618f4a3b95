#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace motes {

struct BenchArguments {
  std::vector<std::string>
      scenes;  ///< Names from bench/scenes, or any scenes; all of the former if empty.
  EngineArguments engine;
  bool as_json = false;
};

/// Times each scene on each backend that suits its size, fresh and after it has had time to clump.
void run_bench(const BenchArguments& arguments);

}  // namespace motes
