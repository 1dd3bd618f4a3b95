#include "io/reference.hpp"

#include <fmt/core.h>

#include "core/view_params.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "models/registry.hpp"
#include "models/rule/rule.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

/// The stock view parameters as a model with depth and species has them.
ModelInfo stock_view() {
  ModelInfo info{.dimensions = 3, .columns = {{.name = "species"}}};
  info.params = common_view_params(info);
  return info;
}

/// Without the stock view parameters whose default it keeps, since they have a page of their own.
ModelInfo without_stock_view(ModelInfo info) {
  const ModelInfo stock = stock_view();
  const Params defaults(stock.params);
  std::erase_if(info.params, [&](const Param& param) {
    return param.is_stock && (param.key == "view.center" || param.initial == defaults[param.key]);
  });
  return info;
}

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

void check_parameters_on_page(const std::string& name, const std::string& markdown) {
  const std::string heading = "## Parameters\n";
  const Path path = Path(MOTES_SOURCE_DIR) / "docs" / name;
  const std::string page = read_file(path, max_preset_bytes);
  const std::string expected = page.substr(0, page.find(heading)) + heading + "\n" + markdown;
  if (std::getenv("MOTES_UPDATE_DOCS") != nullptr) write_file(path, expected);
  INFO(path << " is out of date; run MOTES_UPDATE_DOCS=1 scripts/test -R io/reference");
  CHECK(read_file(path, max_preset_bytes) == expected);
}

}  // namespace

TEST_CASE("Each model's page lists its parameters as the code declares them") {
  check_parameters_on_page("look.md", reference_markdown(stock_view()));
  for (const Model* model : all_models()) {
    const std::string& name = model->info().name;
    const bool is_rule = name == "rule";
    check_parameters_on_page(
        is_rule ? "rules.md" : "models/" + name + ".md",
        fmt::format("The [keys of the look]({}look.md#parameters) come on top of these.\n\n{}",
                    is_rule ? "" : "../",
                    reference_markdown(without_stock_view(documented(*model)->info()))));
  }
}

}  // namespace motes::test
