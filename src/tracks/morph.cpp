#include "tracks/morph.hpp"

#include <algorithm>

#include "motes/error.hpp"
#include "motes/matrix.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"
#include "tracks/camera_path.hpp"
#include "tracks/compiled_track.hpp"
#include "tracks/keyframes.hpp"

namespace motes {
namespace {

constexpr std::size_t morph_gradient_stops = 12;
constexpr std::uint64_t min_morph_steps = 4;

/// What the user has set up for working or filming, and no part of what a preset is about.
bool belongs_to_user(const std::string& key) {
  return is_camera_key(key) || key == "view.frame" || key.starts_with("view.tool_");
}

/// In another variant of the model, such as another rule, a key may have other limits.
bool allows(const Param& param, const Value& value) {
  try {
    param.validated(value);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Value stops_of(const Palette& palette, std::size_t species) {
  Value::List stops;
  for (const Color color :
       species > 1 ? palette.distinct(species) : palette.gradient(morph_gradient_stops))
    stops.emplace_back(color.hex());
  return stops;
}

/// Stand-ins for two values of different shapes, which can be blended. Empty if there are none.
std::optional<std::pair<Value, Value>> of_one_shape(const Param& param, const Value& from,
                                                    const Value& to, std::size_t species) {
  if (param.kind == Kind::palette) {
    const auto first = palette_of(from);
    const auto last = palette_of(to);
    if (first && last) return {{stops_of(*first, species), stops_of(*last, species)}};
  }
  if (param.kind == Kind::matrix) return {{Matrix(from).resized(Matrix(to)).value(), to}};
  if (param.role == Param::Role::species_count) return {{to, to}};
  if (param.role != Param::Role::species_colors) return std::nullopt;
  Value::List colors = to.list();
  std::copy_n(from.list().begin(), std::min(from.list().size(), colors.size()), colors.begin());
  return {{colors, to}};
}

std::vector<Keyframe> keyframes_between(const Param& param, const Value& from, const Value& to,
                                        std::size_t species, std::uint64_t now, std::uint64_t end) {
  if (can_blend(param, from, to) && param.role != Param::Role::species_count)
    return {{now, from, Ease::smooth}, {end, to}};
  // The species change at once, so that their matrices have one size all the way.
  if (const auto shaped = of_one_shape(param, from, to, species)) {
    return {{now, from, Ease::hold},
            {now + 1, shaped->first, Ease::smooth},
            {end - 1, shaped->second, Ease::hold},
            {end, to}};
  }
  return {{now, from, Ease::hold}, {now + (end - now) / 2, to}};
}

}  // namespace

Morph morph_to(const Scene& target, const Params& present, std::span<const Track> tracks,
               std::uint64_t now, std::uint64_t steps) {
  const Params goal = target.settled_params();
  const std::uint64_t end = now + std::max(steps, min_morph_steps);
  Morph morph;
  for (const Param& param : present.table()) {
    if (!goal.has(param.key) || belongs_to_user(param.key)) continue;
    const Track* old = find_track(tracks, param.key);
    Track track = old != nullptr ? *old : Track{.key = param.key};
    const Value from = track.keys.empty() ? present[param.key] : keyed_value(track, param, now);
    if (track.loop || (from == goal[param.key] && track.keys.empty())) continue;
    const Value& to = goal[param.key];
    if (!can_be_driven(param) || !allows(param, to)) {
      morph.left_out.push_back(param.label);
      continue;
    }
    std::erase_if(track.keys, [&](const Keyframe& key) { return key.step >= now; });
    for (Keyframe& key : keyframes_between(param, from, to, species_count_in(goal), now, end))
      track.keys.push_back(std::move(key));
    morph.tracks.push_back(std::move(track));
  }
  return morph;
}

}  // namespace motes
