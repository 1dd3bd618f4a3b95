#include "tracks/compiled_track.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/about.hpp"
#include "core/key_path.hpp"
#include "core/text.hpp"
#include "motes/palette.hpp"
#include "tracks/keyframes.hpp"

namespace motes {
namespace {

/// Where each number stands among a formula's inputs.
enum FormulaInput : std::size_t {
  step_input,
  seconds_input,
  base_input,
  first_sound_input,
  first_controller_input = first_sound_input + sound_level_names.size(),
  formula_input_count = first_controller_input + Controllers().size(),
};

rule::Formula compile_formula(const std::string& text) {
  if (text.size() > max_formula_length)
    throw InputError("the formula is longer than " + with_commas(max_formula_length) + " bytes");
  std::vector<rule::Formula::Input> inputs{{"step"}, {"seconds"}, {"base"}};
  for (const char* name : sound_level_names) inputs.push_back({name});
  inputs.push_back({"midi", Controllers().size()});
  return about("formula", [&] { return rule::Formula(text, inputs); });
}

bool reads_any(const rule::Formula& formula, std::size_t first, std::size_t end) {
  for (std::size_t input = first; input < end; ++input) {
    if (formula.reads(input)) return true;
  }
  return false;
}

void check_keyframes(Track& track, const Param& param) {
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    Keyframe& key = track.keys[i];
    if (i > 0 && key.step == track.keys[i - 1].step)
      throw InputError("there are two keys at step " + std::to_string(key.step));
    if (i > 0 && key.step < track.keys[i - 1].step)
      throw InputError("the keys are not in the order of their steps");
    key.value = about("the key at step " + std::to_string(key.step),
                      [&] { return param.validated(key.value); });
  }
}

}  // namespace

bool can_be_driven(const Param& param) {
  return !param.restarts && !param.selects_model && !param.is_code;
}

bool takes_formula(Kind kind) {
  return kind == Kind::number || kind == Kind::integer || kind == Kind::color;
}

bool is_look_path(const Params& params, const std::string& path) {
  const Param& param = params.declaration(path);
  return param.is_look() || (is_path(path) && part_at(param, path).appearance);
}

const Value* find_value(const Params& params, const std::string& path) {
  if (!params.has(key_of(path))) return nullptr;
  try {
    return &params[path];
  } catch (const InputError&) {
    return nullptr;
  }
}

const Track* find_track(std::span<const Track> tracks, std::string_view key) {
  const auto found = std::ranges::find(tracks, key, &Track::key);
  return found != tracks.end() ? &*found : nullptr;
}

CompiledTrack::CompiledTrack(Track track, const Params& params, int steps_per_second)
    : track_(std::move(track)),
      param_(part_at(params.declaration(track_.key), track_.key)),
      steps_per_second_(steps_per_second),
      is_look_(is_look_path(params, track_.key)) {
  if (!can_be_driven(params.declaration(track_.key)))
    throw InputError("it shapes the start or the model itself, and so cannot change over time");
  if (track_.keys.empty() && track_.formula.empty())
    throw InputError(R"(it needs "keys" or a "formula")");
  check_keyframes(track_, param_);
  if (!track_.colors.empty() && (param_.kind != Kind::color || track_.formula.empty()))
    throw InputError(R"("colors" is only for the formula of a color)");
  if (track_.formula.empty()) return;
  if (!takes_formula(param_.kind)) {
    throw InputError(
        "a formula gives one number or color; use keys, or a path to one number in a list");
  }
  formula_ = compile_formula(track_.formula);
  hears_sound_ = reads_any(*formula_, first_sound_input, first_controller_input);
  reads_controllers_ = reads_any(*formula_, first_controller_input, formula_input_count);
}

Value CompiledTrack::value_at(std::uint64_t step, const Value& base, const Signals& signals) const {
  Value own = track_.keys.empty() ? base : keyed_value(track_, param_, step);
  if (!formula_) return own;
  const bool is_color = param_.kind == Kind::color;
  const float number = evaluate(step, is_color ? 0.5f : own.real(), signals);
  if (std::isnan(number)) return own;
  if (is_color) {
    Palette ramp{.stops = track_.colors};
    if (ramp.stops.empty()) ramp.stops = {{0, 0, 0}, color_of(own), {255, 255, 255}};
    return ramp.at(std::clamp(number, 0.0f, 1.0f)).hex();
  }
  const double exact = param_.kind == Kind::integer ? std::round(number) : number;
  return std::clamp(exact, param_.limits.min, param_.limits.max);
}

float CompiledTrack::evaluate(std::uint64_t step, float base, const Signals& signals) const {
  std::array<float, formula_input_count> inputs{};
  inputs[step_input] = static_cast<float>(step);
  inputs[seconds_input] = static_cast<float>(static_cast<double>(step) / steps_per_second_);
  inputs[base_input] = base;
  if (hears_sound_) {
    std::ranges::transform(signals.sound.at(step), inputs.begin() + first_sound_input,
                           [](float level) { return level / full_sound_level; });
  }
  if (reads_controllers_) {
    std::ranges::transform(signals.controllers.at(step), inputs.begin() + first_controller_input,
                           [](float position) { return position / full_controller; });
  }
  return formula_.value()(inputs);
}

CompiledTrack checked_track(const Track& track, const Model& model, const Params& settled) {
  return about("the track " + in_quotes(track.key), [&] {
    settled[track.key];  // Throws if the path leads nowhere.
    return CompiledTrack(track, settled, model.info().steps_per_second);
  });
}

void check_tracks(const Scene& scene) {
  if (scene.tracks.empty()) return;
  if (scene.tracks.size() > max_tracks)
    throw InputError("there are more than " + with_commas(max_tracks) + " tracks");
  const Params settled = scene.settled_params();
  std::set<std::string> keys;
  for (const Track& track : scene.tracks) {
    checked_track(track, *scene.model, settled);
    if (!keys.insert(track.key).second) throw InputError(in_quotes(track.key) + " has two tracks");
  }
}

}  // namespace motes
