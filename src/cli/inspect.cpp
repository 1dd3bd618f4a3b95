#include "cli/inspect.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/output_checks.hpp"
#include "core/characters.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "cpu/simd.hpp"
#include "gpu/gl_capabilities.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "io/reference.hpp"
#include "io/scenes.hpp"
#include "models/registry.hpp"
#include "platform/machine.hpp"
#include "window/gl_context.hpp"
#include "window/gpu_choice.hpp"

namespace motes {
namespace {

/// The fields of a preset that say more than its parameters do.
Value with_scene_fields(const Value& reference, const Scene& scene) {
  Value::Record fields = reference.record();
  const Value preset = preset_value(scene, scene.params);
  for (const auto& [key, value] : preset.record()) {
    if (key != "format" && key != "view" && reference.find(key) == nullptr)
      fields.emplace_back(key, value);
  }
  return fields;
}

/// A file's text could hold codes that a terminal obeys.
void print_field(std::string_view label, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line); label = "")
    print(fmt::format("{:<13}{}\n", label, printable(trimmed(line))));
}

void print_scene_fields(const Scene& scene) {
  print("\n");
  print_field("Scene:", scene.name);
  print_field("Description:", scene.description);
  print_field("Seed:", std::to_string(scene.seed));
  if (!scene.events.empty()) print_field("Events:", with_commas(scene.events.size()));
  print_field("Tags:", joined(scene.tags));
  print_field("Pinned:", joined(scene.pinned));
  print_field("Notes:", scene.notes);
}

}  // namespace

void list_presets() {
  for (const auto& [key, scene] : built_in_presets())
    print(fmt::format("{:<24} {}\n", key, scene.description));
}

void describe_scene(const std::string& name, bool as_json) {
  const Scene scene = document_from(name).scene;
  // A model's own defaults show what is left to the seed; a scene shows what it runs with.
  const bool is_model = find_model(name) != nullptr;
  const Params values = is_model ? scene.params : scene.settled_params();
  ModelInfo info = scene.model->info();
  for (Param& param : info.params) param.initial = values[param.key];
  if (as_json) return print(pretty_json(with_scene_fields(reference_value(info), scene)));
  print(fmt::format("{}: {}\n{}\n{}\n", info.name, info.title, info.summary, info.credit));
  if (!is_model) print_scene_fields(scene);
  for (const Param& param : info.params) {
    const Param& declared = values.declaration(param.key);
    const bool is_default = param.initial == declared.validated(declared.initial);
    print(fmt::format(
        "\n{}{}  {} {}; {}\n    {}\n", param.key, param.unit.empty() ? "" : " (" + param.unit + ")",
        is_default ? "default" : "set to", compact_json(param.validated(param.initial)),
        allowed_values(param), param.help));
  }
  print("\nMeasures:\n");
  for (const Measure& measure : info.measures)
    print(fmt::format("  {:<16} {}\n", measure.key, measure.help));
}

bool check_files(const std::vector<std::string>& files) {
  bool sound = true;
  for (const std::string& file : files) {
    try {
      const Scene scene = document_from(file).scene;
      const std::string& model = scene.model->info().name;
      // The text that makes a variant of a model may be valid and still deserve a warning.
      if (scene.model != &model_named(model)) {
        for (const Advice& advice : scene.model->advise({.params = scene.settled_params()}))
          warn({file + ": " + advice.text});
      }
      print(fmt::format("{}: ok, a {} scene\n", file, model));
    } catch (const InputError& error) {
      complain(error.what());
      sound = false;
    }
  }
  return sound;
}

void convert_scene(const std::string& input, const std::string& output) {
  const Document document = document_from(input);
  OutputChecks(input).checked(OutputChecks::Content::scene, output);
  warn(write_document(output, document));
}

void print_info() {
  std::vector<std::string> sets;
  for (const InstructionSet& set : instruction_sets()) sets.push_back(set.name);
  const auto line = [](std::string_view label, std::string_view value) {
    print(fmt::format("{:<18} {}\n", label, value));
  };
  line("version", MOTES_VERSION);
  line("processor", processor_name());
  line("instruction sets", joined(sets));
  line("threads", std::to_string(current_threads()));
  for (const std::string& label : gpu_labels(graphics_devices())) line("gpu", label);
  std::optional<GlCapabilities> facts;
  try {
    const OffscreenGl opengl;
    facts = GlCapabilities::of_current_context();
  } catch (const std::runtime_error& error) {
    return line("OpenGL", error.what());
  }
  line("OpenGL", facts->version);
  line("renderer", facts->renderer + (facts->is_hardware ? "" : ", in software"));
  line("largest picture",
       with_commas(static_cast<std::uint64_t>(facts->max_image_side)) + " pixels a side");
  line("gpu backend", facts->computes ? fmt::format("available, with buffers of up to {} MiB",
                                                    with_commas(facts->max_buffer_bytes >> 20U))
                                      : "not available: it needs OpenGL 4.3");
}

}  // namespace motes
