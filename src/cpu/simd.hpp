#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

struct InstructionSet {
  std::string name;
  std::int64_t highway_target;
};

/// Those that this program was built for and this processor has, best first.
std::vector<InstructionSet> instruction_sets();

/// The best for "auto". Throws InputError for one that is not to be had.
InstructionSet instruction_set(std::string_view name);

}  // namespace motes
