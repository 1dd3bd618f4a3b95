#pragma once

#include <string>
#include <vector>

#include "core/scene.hpp"
#include "io/files.hpp"

namespace motes {

inline constexpr const char* default_scene = "lar/coral";

inline constexpr const char* preset_ending = ".json";

struct BuiltInPreset {
  std::string key;  ///< Such as "lar/coral".
  Scene scene;
};

/// By model in the registry's order, then by key.
std::vector<BuiltInPreset> built_in_presets();

/// Any file that holds a scene. Throws InputError, naming the file, if it does not.
Scene read_scene(const Path& path);

/// A built-in preset, a model's name for its defaults, or a file.
Scene open_scene(const std::string& name);

/// The endings of the files that hold a scene of this model, a preset's first.
std::vector<std::string> scene_endings(const Model& model);

/// Throws InputError if `write_scene` has no format for the file's ending.
void check_scene_ending(const Path& path, const Model& model);

/// In the format that the file's ending asks for. Returns warnings about what that format loses.
std::vector<std::string> write_scene(const Path& path, const Scene& scene);

}  // namespace motes
