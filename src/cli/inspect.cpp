#include "cli/inspect.hpp"

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/output_checks.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "cpu/simd.hpp"
#include "gpu/gl_capabilities.hpp"
#include "io/json.hpp"
#include "io/reference.hpp"
#include "io/scenes.hpp"
#include "models/registry.hpp"
#include "platform/machine.hpp"
#include "window/gl_context.hpp"
#include "window/gpu_choice.hpp"

namespace motes {

void list_presets() {
  for (const auto& [key, scene] : built_in_presets())
    print(fmt::format("{:<24} {}\n", key, scene.description));
}

void describe_model(const std::string& name, bool as_json) {
  const bool is_scene = name.find_first_of("/.") != std::string::npos;
  const Scene scene = is_scene ? document_from(name).scene : Scene(model_named(name));
  ModelInfo info = scene.model->info();
  for (Param& param : info.params) param.initial = scene.params[param.key];
  if (as_json) return print(pretty_json(reference_value(info)));
  print(fmt::format("{}: {}\n{}\n{}\n", info.name, info.title, info.summary, info.credit));
  for (const Param& param : info.params) {
    print(fmt::format("\n{}{}  default {}; {}\n    {}\n", param.key,
                      param.unit.empty() ? "" : " (" + param.unit + ")",
                      compact_json(param.validated(param.initial)), allowed_values(param),
                      param.help));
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
