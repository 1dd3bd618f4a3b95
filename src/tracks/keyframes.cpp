#include "tracks/keyframes.hpp"

#include <algorithm>
#include <cmath>

#include "motes/palette.hpp"

namespace motes {
namespace {

/// A matrix declares its cells, but not its rows.
const Param& declaration_of_item(const Param& param, const Value& item, std::size_t index) {
  return param.kind == Kind::matrix && item.is_list() ? param
                                                      : param.parts[index % param.parts.size()];
}

bool are_lists_of_one_length(const Value& a, const Value& b) {
  return a.is_list() && b.is_list() && a.list().size() == b.list().size();
}

Value blended_number(const Param& param, double from, double to, double share) {
  // A span of 0 means "fit", and is not the end of a zoom.
  if (param.key == "view.span" && (from == 0 || to == 0)) return from;
  const double number =
      std::clamp(from + (to - from) * share, std::min(from, to), std::max(from, to));
  return param.kind == Kind::integer ? std::round(number) : number;
}

}  // namespace

bool can_blend(const Param& param, const Value& from, const Value& to) {
  if (from.is_number() || param.kind == Kind::color || param.kind == Kind::record) return true;
  return are_lists_of_one_length(from, to);
}

Value blended(const Param& param, const Value& from, const Value& to, double share) {
  if (share <= 0 || !can_blend(param, from, to)) return from;
  if (from.is_number()) return blended_number(param, from.number(), to.number(), share);
  if (param.kind == Kind::color)
    return Palette{.stops = {color_of(from), color_of(to)}}.at(static_cast<float>(share)).hex();
  if (param.kind == Kind::record) {
    Value::Record fields;
    for (const Param& field : param.parts)
      fields.emplace_back(field.key, blended(field, from.at(field.key), to.at(field.key), share));
    return fields;
  }
  Value::List items;
  for (std::size_t i = 0; i < from.list().size(); ++i)
    items.push_back(blended(declaration_of_item(param, from[i], i), from[i], to[i], share));
  return items;
}

Value keyed_value(const Track& track, const Param& param, std::uint64_t step) {
  const std::uint64_t first = track.keys.front().step;
  const std::uint64_t period = track.keys.back().step - first;
  if (step <= first) return track.keys.front().value;
  if (track.loop && period > 0) step = first + (step - first) % period;
  const auto next = std::ranges::upper_bound(track.keys, step, {}, &Keyframe::step);
  const Keyframe& last = *(next - 1);
  const Ease ease = last.ease.value_or(track.ease);
  if (next == track.keys.end() || ease == Ease::hold) return last.value;
  const double share =
      static_cast<double>(step - last.step) / static_cast<double>(next->step - last.step);
  return blended(param, last.value, next->value,
                 ease == Ease::smooth ? share * share * (3 - 2 * share) : share);
}

const Keyframe* keyframe_at(const Track& track, std::uint64_t step) {
  const auto found = std::ranges::lower_bound(track.keys, step, {}, &Keyframe::step);
  return found != track.keys.end() && found->step == step ? &*found : nullptr;
}

void put_keyframe(Track& track, Keyframe keyframe) {
  const auto place = std::ranges::lower_bound(track.keys, keyframe.step, {}, &Keyframe::step);
  if (place != track.keys.end() && place->step == keyframe.step) {
    *place = std::move(keyframe);
  } else {
    track.keys.insert(place, std::move(keyframe));
  }
}

}  // namespace motes
