#pragma once

#include <set>

#include "motes/scene.hpp"

/// New settings for any model, made from its parameter table.
namespace motes {

struct Straying {
  /// From 0, a copy, to 1, where each value is anywhere on its slider.
  double distance = 0.3;
  std::set<std::string> locked{};
};

/// Whether a variant can differ in it, given the other values.
bool can_vary(const Param& param, const Params& params);
/// Those that the table locks, and those that shape the start.
std::set<std::string> usual_locks(const Model& model);

/// It has the parent's size and look, a seed of its own, and no events. A value that the model
/// refuses stays the parent's.
Scene variant_of(const Scene& parent, const Straying& straying, Random random);

/// Few enough particles for nine to run side by side, at the same density.
Scene miniature_of(const Scene& scene);

}  // namespace motes
