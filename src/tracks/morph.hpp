#pragma once

#include "motes/scene.hpp"

namespace motes {

/// A glide from one set of parameters to another, as keyframes.
struct Morph {
  std::vector<Track> tracks;          ///< One for each key that differs and can change over time.
  std::vector<std::string> left_out;  ///< The labels of those that differ and cannot.
};

/// `present` are the settled parameters at the step `now`, and `tracks` those that drive them.
/// Numbers, colors and palettes glide, and other values switch halfway. The camera stays.
Morph morph_to(const Scene& target, const Params& present, std::span<const Track> tracks,
               std::uint64_t now, std::uint64_t steps);

}  // namespace motes
