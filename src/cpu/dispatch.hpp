#pragma once

#include <hwy/targets.h>

#include <cstddef>
#include <cstdint>

namespace motes {

/// The function for one instruction set, from a table that HWY_EXPORT has made. Where only one set
/// is compiled, as on ARM, the table has a single entry and Highway's index does not apply.
template <class Function, std::size_t size>
Function function_for(const Function (&table)[size], std::int64_t highway_target) {
  if (size == 1) return table[0];
  hwy::ChosenTarget chosen;
  chosen.Update(highway_target);
  return table[chosen.GetIndex()];
}

}  // namespace motes
