#include "io/track_fields.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/about.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/json.hpp"
#include "tracks/compiled_track.hpp"
#include "tracks/keyframes.hpp"

namespace motes {
namespace {

/// More than a day of any signal that changes on every step.
constexpr std::size_t max_signal_bytes = std::size_t{1} << 30U;

Ease ease_from(const Value& value) {
  return static_cast<Ease>(choice_among("ease", value, ease_names));
}

const char* name_of(Ease ease) { return ease_names.at(static_cast<std::size_t>(ease)); }

Keyframe keyframe_from(const Value& value) {
  if (!value.is_list() || value.list().size() < 2 || value.list().size() > 3)
    throw InputError("it is " + described(value) + ", but must be [step, value], like [300, 0.5]");
  Keyframe keyframe{whole_number("its step", value[0]), value[1]};
  if (value.list().size() == 3) keyframe.ease = ease_from(value[2]);
  return keyframe;
}

Track track_from(const std::string& key, const Value& value) {
  if (value.is_text()) return track_from(key, Value::Record{{"formula", value}});
  if (value.is_list()) return track_from(key, Value::Record{{"keys", value}});
  refuse_other_keys(value, {"keys", "ease", "loop", "formula", "colors"});
  Track track{.key = key, .formula = std::string(trimmed(text_in(value, "formula")))};
  if (const Value* keys = value.find("keys")) {
    for (const Value& item : items_of("keys", *keys)) {
      track.keys.push_back(about("keys[" + std::to_string(track.keys.size()) + "]",
                                 [&] { return keyframe_from(item); }));
    }
    std::ranges::stable_sort(track.keys, {}, &Keyframe::step);
  }
  if (const Value* ease = value.find("ease")) track.ease = ease_from(*ease);
  if (const Value* loop = value.find("loop"))
    track.loop = Param{.key = "loop", .kind = Kind::toggle}.validated(*loop).flag();
  if (const Value* colors = value.find("colors")) {
    const Param rule{
        .key = "colors", .kind = Kind::list, .parts = {{.kind = Kind::color}}, .length = {2, 256}};
    const Value stops = rule.validated(*colors);
    for (const Value& stop : stops.list()) track.colors.push_back(color_of(stop));
  }
  return track;
}

Value track_value(const Track& track) {
  Value::Record fields;
  Value::List keys;
  for (const Keyframe& keyframe : track.keys) {
    Value::List items{static_cast<double>(keyframe.step), keyframe.value};
    if (keyframe.ease) items.emplace_back(name_of(*keyframe.ease));
    keys.emplace_back(items);
  }
  if (!keys.empty()) fields = {{"keys", keys}, {"ease", name_of(track.ease)}, {"loop", track.loop}};
  if (!track.formula.empty()) fields.emplace_back("formula", track.formula);
  Value::List colors;
  for (const Color color : track.colors) colors.emplace_back(color.hex());
  if (!colors.empty()) fields.emplace_back("colors", colors);
  return fields;
}

TimedTrack timed_track_from(const Value& value) {
  refuse_other_keys(value, {"key", "from", "until", "track"});
  TimedTrack timed{track_from(text_in(value, "key"), field_of(value, "track")),
                   whole_number("from", field_of(value, "from"))};
  if (const Value* until = value.find("until")) timed.until = whole_number("until", *until);
  return timed;
}

Value timed_track_value(const TimedTrack& timed) {
  Value::Record fields{{"key", timed.track.key}, {"from", static_cast<double>(timed.from)}};
  if (!timed.is_current()) fields.emplace_back("until", static_cast<double>(timed.until));
  fields.emplace_back("track", track_value(timed.track));
  return fields;
}

/// A sample is its step in 8 bytes, and its value, padded with zeros to whole 32-bit words.
template <class T>
constexpr std::size_t sample_bytes = sizeof(std::uint64_t) + (sizeof(T) + 3) / 4 * 4;

template <class T>
Value signal_value(const StepSeries<T>& series, ArchiveWriter& archive) {
  std::vector<std::byte> bytes(series.size() * sample_bytes<T>);
  for (std::size_t i = 0; i < series.size(); ++i) {
    std::byte* sample = &bytes[i * sample_bytes<T>];
    std::memcpy(sample, &series[i].step, sizeof(std::uint64_t));
    std::memcpy(sample + sizeof(std::uint64_t), &series[i].value, sizeof(T));
  }
  return Value::Record{{"count", static_cast<double>(series.size())},
                       {"block", static_cast<double>(archive.add(bytes))}};
}

template <class T, class IsValid>
StepSeries<T> signal_from(const Value& automation, const std::string& name,
                          const ArchiveReader& archive, const IsValid& is_valid) {
  const Value* table = automation.find(name);
  if (table == nullptr) return {};
  const std::size_t count =
      whole_number(name, field_of(*table, "count"), 0, max_signal_bytes / sample_bytes<T>);
  const std::size_t block = whole_number(name, field_of(*table, "block"));
  archive.expect(block, count * sample_bytes<T>);
  std::vector<std::byte> bytes(count * sample_bytes<T>);
  archive.read(block, bytes);
  StepSeries<T> series;
  for (std::size_t at = 0; at < bytes.size(); at += sample_bytes<T>) {
    std::uint64_t step = 0;
    T value{};
    std::memcpy(&step, &bytes[at], sizeof step);
    std::memcpy(static_cast<void*>(&value), &bytes[at + sizeof step], sizeof value);
    if (step > max_seed || (!series.empty() && step <= series.back().step) || !is_valid(value))
      throw InputError("the recorded " + name + " cannot be right at step " + std::to_string(step));
    series.append(step, value);
  }
  return series;
}

bool is_valid_pose(const CameraPose& pose) {
  const auto is_finite = [](float number) { return std::isfinite(number); };
  return std::ranges::all_of(pose.center, is_finite) && is_finite(pose.span) && pose.span >= 0 &&
         std::abs(pose.yaw) <= 360 && std::abs(pose.pitch) <= 90;
}

}  // namespace

std::vector<Track> tracks_from(const Value& value) {
  std::vector<Track> tracks;
  for (const auto& field : fields_of("tracks", value)) {
    tracks.push_back(about("the track " + in_quotes(field.first),
                           [&] { return track_from(field.first, field.second); }));
  }
  return tracks;
}

Track parse_track(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw InputError(in_quotes(text) + " must have the form KEY=FORMULA or KEY=[[STEP,VALUE],...]");
  const std::string_view content = trimmed(text.substr(equals + 1));
  const bool is_json = content.starts_with('[') || content.starts_with('{');
  return track_from(std::string(trimmed(text.substr(0, equals))),
                    is_json ? parse_json(content) : Value(std::string(content)));
}

Value tracks_value(const Scene& scene) {
  const Params settled = scene.settled_params();
  Value::Record tracks;
  for (const Track& track : scene.tracks) {
    try {
      tracks.emplace_back(track.key,
                          track_value(checked_track(track, *scene.model, settled).track()));
    } catch (const InputError&) {
      continue;
    }
  }
  return tracks;
}

Automation automation_from(const Value& value, const ArchiveReader& archive) {
  refuse_other_keys(value, {"tracks", "sound", "controllers", "camera"});
  Automation automation;
  for (const Value& item : items_of("tracks", field_of(value, "tracks")))
    automation.tracks.push_back(timed_track_from(item));
  const auto are_positions = [](const Controllers& controllers) {
    return static_cast<float>(std::ranges::max(controllers)) <= full_controller;
  };
  automation.signals = {
      signal_from<SoundLevels>(value, "sound", archive, [](const SoundLevels&) { return true; }),
      signal_from<Controllers>(value, "controllers", archive, are_positions),
      signal_from<CameraPose>(value, "camera", archive, is_valid_pose)};
  return automation;
}

Value automation_value(const Automation& automation, ArchiveWriter& archive) {
  Value::List tracks;
  for (const TimedTrack& timed : automation.tracks) tracks.push_back(timed_track_value(timed));
  Value::Record fields{{"tracks", tracks}};
  const auto add = [&](const char* name, const auto& series) {
    if (!series.empty()) fields.emplace_back(name, signal_value(series, archive));
  };
  add("sound", automation.signals.sound);
  add("controllers", automation.signals.controllers);
  add("camera", automation.signals.camera);
  return fields;
}

}  // namespace motes
