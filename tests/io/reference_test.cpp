#include "io/reference.hpp"

#include <fmt/core.h>

#include "io/files.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "models/registry.hpp"
#include "models/rule/rule.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

std::string reference_markdown(const ModelInfo& info) {
  std::string text = "| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
  for (const Param& param : info.params) {
    const std::string initial = compact_json(param.validated(param.initial));
    text +=
        fmt::format("| `{}` | {} | {}{} | {} |\n", param.key,
                    initial.size() > 60 ? "see `motes describe`" : "`" + initial + "`",
                    allowed_values(param), param.unit.empty() ? "" : " " + param.unit, param.help);
  }
  if (info.measures.empty()) return text;
  text += "\n| Measure | Meaning |\n|---|---|\n";
  for (const Measure& measure : info.measures)
    text += fmt::format("| `{}` | {} |\n", measure.key, measure.help);
  return text;
}

/// An empty rule has just the parameters that all rules share.
std::shared_ptr<const Model> documented(const Model& model) {
  if (&model == &rule::model()) return rule::model_for("");
  return {std::shared_ptr<const Model>(), &model};
}

}  // namespace

TEST_CASE("Each model's page lists its parameters as the code declares them") {
  const std::string heading = "## Parameters\n";
  for (const Model* model : all_models()) {
    const std::string& name = model->info().name;
    const Path path =
        Path(MOTES_SOURCE_DIR) / "docs" / (name == "rule" ? "rules.md" : "models/" + name + ".md");
    const std::string page = read_file(path, max_preset_bytes);
    const std::string expected = page.substr(0, page.find(heading)) + heading + "\n" +
                                 reference_markdown(documented(*model)->info());
    if (std::getenv("MOTES_UPDATE_DOCS") != nullptr) write_file(path, expected);
    INFO(path << " is out of date; run MOTES_UPDATE_DOCS=1 scripts/test -R io/reference");
    CHECK(read_file(path, max_preset_bytes) == expected);
  }
}

}  // namespace motes::test
