#include "cpu/simd.hpp"

#include <hwy/targets.h>

#include <algorithm>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
  // If only one set is compiled, this macro does not ask the processor. Highway 1.0 would deny NEON
  // to one without AES instructions, such as the Raspberry Pi 4's.
  const std::int64_t supported = HWY_SUPPORTED_TARGETS;
  for (std::int64_t left = supported & HWY_TARGETS; left != 0; left &= left - 1) {
    const std::int64_t target = left & -left;
    std::string name = lowercase(hwy::TargetName(target));
    const bool is_avx512 = name.starts_with("avx3");
    if (is_avx512) name.replace(0, 4, "avx512");
    if (target == HWY_SCALAR || target == HWY_EMU128) name = "scalar";
    sets.push_back({name, target, is_avx512});
  }
  return sets;
}

InstructionSet instruction_set(std::string_view name) {
  const std::string wanted = lowercase(name);
  std::vector<InstructionSet> sets = instruction_sets();
  if (wanted == "auto") {
    // Sixteen lanes meet more candidates in vain than eight, and may take two turns of a unit.
    const auto avx2 = std::ranges::find(sets, "avx2", &InstructionSet::name);
    if (avx2 != sets.end() && avx2 != sets.begin())
      sets.front().rival_target = avx2->highway_target;
    return sets.front();
  }
  std::vector<std::string> names;
  for (const InstructionSet& set : sets) {
    if (wanted == set.name) return set;
    names.push_back(set.name);
  }
  throw InputError("the instruction set " + in_quotes(name) +
                   " is not available here; this processor has " + joined(names));
}

}  // namespace motes
