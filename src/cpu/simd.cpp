#include "cpu/simd.hpp"

#include <hwy/targets.h>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    std::string name = lowercase(hwy::TargetName(target));
    if (name.starts_with("avx3")) name.replace(0, 4, "avx512");
    if (target == HWY_SCALAR || target == HWY_EMU128) name = "scalar";
    sets.push_back({name, target});
  }
  return sets;
}

InstructionSet instruction_set(std::string_view name) {
  const std::string wanted = lowercase(name);
  std::vector<std::string> names;
  for (const InstructionSet& set : instruction_sets()) {
    if (wanted == "auto" || wanted == set.name) return set;
    names.push_back(set.name);
  }
  throw InputError("the instruction set " + in_quotes(name) +
                   " is not available here; this processor has " + joined(names));
}

}  // namespace motes
