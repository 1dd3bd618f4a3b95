#pragma once

#include <string>
#include <vector>

#include "core/document.hpp"
#include "io/files.hpp"

namespace motes {

inline constexpr const char* default_scene = "lar/coral";

inline constexpr const char* preset_ending = ".json";
inline constexpr const char* snapshot_ending = ".motes";

struct BuiltInPreset {
  std::string key;  ///< Such as "lar/coral".
  Scene scene;
};

/// By model in the registry's order, then by key.
std::vector<BuiltInPreset> built_in_presets();
/// The preset that opens when a model is chosen, or else its defaults.
Scene showcase_of(const Model& model);

/// Reads any file that holds a scene. The format is recognized by the content, or else by the name.
/// Throws InputError if the file holds no scene.
Document parse_document(const Path& name, std::string_view bytes);
/// The same from disk. Its errors name the file.
Document read_document(const Path& path);

/// A built-in preset, a model's name for its defaults, or a file.
Document open_document(const std::string& name);

/// Whether `open_document` knows the name, and so reads no file.
bool is_built_in(const std::string& name);
/// The ending under which Motes writes what the file holds. Another program's save has none.
std::optional<std::string> native_ending_of(const Path& path);

/// The endings of the files that a scene of this model can be written to, a preset's first.
std::vector<std::string> scene_endings(const Model& model);
/// The endings of all files that may hold a scene, including the empty ending.
std::vector<std::string> readable_endings();

/// Throws InputError if `write_document` has no format for the file's ending.
void check_scene_ending(const Path& path, const Model& model);

/// In the format that the file's ending asks for. Returns warnings about what that format loses.
std::vector<std::string> write_document(const Path& path, const Document& document);

}  // namespace motes
