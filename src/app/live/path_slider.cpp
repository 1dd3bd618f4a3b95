#include "app/live/path_slider.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/key_path.hpp"
#include "core/text.hpp"
#include "motes/species.hpp"

namespace motes {

std::string label_of_path(const Params& params, const std::string& path) {
  if (find_value(params, path) == nullptr) return path;
  const Param& param = params.declaration(path);
  std::string label = param.label.empty() ? param.key : param.label;
  for (std::size_t at = key_of(path).size(), count = 0; at < path.size(); ++count) {
    const std::size_t end = std::min(path.find_first_of("[.", at + 1), path.size());
    if (path[at] == '.') {
      label += ", " + part_at(param, path.substr(0, end)).label;
    } else {
      // People count from 1.
      const double number = parse_number(path.substr(at + 1, end - at - 2)).value_or(0) + 1;
      const char* joint = param.kind != Kind::matrix ? " " : count == 0 ? ", " : " toward ";
      label += joint + shortest(number);
    }
    at = end;
  }
  return label;
}

double PathSlider::value_at(double place) const {
  return is_whole ? std::round(scale.value_at(place)) : scale.value_at(place);
}

std::optional<PathSlider> slider_of_path(const Session& session, const std::string& path) {
  const Params& params = session.params();
  const Value* value = find_value(params, path);
  if (value == nullptr || !value->is_number() || !can_be_driven(params.declaration(path)))
    return std::nullopt;
  const Param& whole = params.declaration(path);
  Param part = part_at(whole, path);
  const Value* opened = find_value(session.baseline(), path);
  double baseline = opened != nullptr && opened->is_number() ? opened->number() : 0;
  if (whole.kind == Kind::matrix) {
    // The present range follows the largest cell, so a knob would push its own end away.
    part.slider = species_of(session.model().info())
                      .default_range(opened != nullptr ? session.baseline() : params, whole.key);
    baseline = 0;
  }
  if (part.slider.max <= part.slider.min) return std::nullopt;
  return PathSlider{SliderScale(part, baseline), part.kind == Kind::integer};
}

}  // namespace motes
