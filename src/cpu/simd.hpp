#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

struct InstructionSet {
  std::string name;
  std::int64_t highway_target;
  bool has_quick_sqrt = false;  ///< See square_root-inl.hpp.
  /// A narrower set that some processors run faster for some scenes. A driver times both.
  std::optional<std::int64_t> rival_target{};
};

/// Those that this program was built for and this processor has, widest first.
std::vector<InstructionSet> instruction_sets();

/// For "auto", the widest, with any rival. Throws InputError for one that is not to be had.
InstructionSet instruction_set(std::string_view name);

}  // namespace motes
