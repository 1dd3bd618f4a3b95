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
};

struct EngineArguments {
  std::optional<std::string> backend, neighbors, threads, simd;
};

double number_from(const std::string& option, const std::string& text, Range limits,
                   Kind kind = Kind::number);
std::uint64_t whole_from(const std::string& option, const std::string& text, std::uint64_t least,
                         std::uint64_t most = max_seed);

EngineOptions engine_from(const EngineArguments& arguments);

/// Opens the scene, and tells the user what had to be assumed.
Document document_from(const std::string& name);
std::vector<Change> settings_from(const SceneArguments& arguments, const Params& params);
/// With the seed and the settings, from step 0.
Scene scene_from(Scene scene, const SceneArguments& arguments);
/// As if edited in the panel before the first step.
Scene edited(Scene scene, const std::vector<Change>& changes);

}  // namespace motes
