#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/document.hpp"
#include "play/engine_options.hpp"

/// The options that several subcommands share, as typed and as understood. All throw InputError,
/// naming the option.
namespace motes {

struct SceneArguments {
  std::string name;
  std::vector<std::string> settings;
  std::optional<std::string> seed;
  bool no_events = false;
  std::vector<std::string> tracks;
  bool no_tracks = false;
  std::optional<std::string> look;
  std::optional<std::string> shape;
};

struct EngineArguments {
  std::optional<std::string> backend, neighbors, threads, simd, gpu;
};

double number_from(const std::string& option, const std::string& text, Range limits,
                   Kind kind = Kind::number);
std::uint64_t whole_from(const std::string& option, const std::string& text, std::uint64_t least,
                         std::uint64_t most = max_seed);

EngineOptions engine_from(const EngineArguments& arguments);

/// Opens the scene, and tells the user what had to be assumed.
Document document_from(const std::string& name);
std::vector<Change> settings_from(const SceneArguments& arguments, const Scene& scene);
/// What `--no-tracks` and `--track` do to a scene's tracks.
std::vector<Track> track_edits_from(const SceneArguments& arguments, const Scene& scene);
/// With the seed, the settings and the tracks, from step 0.
Scene scene_from(Scene scene, const SceneArguments& arguments);

/// Warns if a track, or an event in the steps from `first` to before `last`, overrides what
/// `option` has set.
void warn_of_overriding_event(const Scene& scene, const std::string& option, const std::string& key,
                              std::uint64_t first, std::uint64_t last);

}  // namespace motes
