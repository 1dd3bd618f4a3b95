#pragma once

#include "app/session/session.hpp"
#include "explore/slider_scale.hpp"

/// What the panel shows for a key or a path, for those who reach it from elsewhere.
namespace motes {

/// Such as "Swirl", "Matrix, 1 toward 2" or "Groups 1, Inflow".
std::string label_of_path(const Params& params, const std::string& path);

struct PathSlider {
  SliderScale scale;
  bool is_whole;

  double value_at(double place) const;
};

/// Empty unless the scene has such a number, with a slider, and it can change over time.
std::optional<PathSlider> slider_of_path(const Session& session, const std::string& path);

}  // namespace motes
