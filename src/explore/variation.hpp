#pragma once

#include <set>

#include "motes/scene.hpp"

/// New settings for any model, made from its parameter table.
namespace motes {

/// How variants may differ from their parent.
struct Variation {
  /// From 0, a copy, to 1, where each value is anywhere on its slider.
  double distance = 0.3;
  std::set<std::string> locked{};
};

/// Whether a variant can differ in it, given the other values.
bool can_vary(const Param& param, const Params& params);
/// The keys that the model declares as locked, and those that restart the scene.
std::set<std::string> default_locks(const Model& model);

/// The variant has the parent's size, look and events, and a seed of its own. Where the model
/// refuses a new value, the parent's stays.
Scene variant_of(const Scene& parent, const Variation& variation, Random random);

/// The scene at the same density, but with few enough particles for nine to run side by side.
Scene miniature_of(const Scene& scene);

}  // namespace motes
