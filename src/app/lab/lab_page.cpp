#include "app/lab/lab_page.hpp"

#include "app/session/wording.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

/// Such as "Count 400 instead of 100", if only a few numbers but the varied one tell the two apart.
std::string ghost_label(const std::optional<Scene>& earlier, const std::optional<Scene>& present,
                        const std::string& varied) {
  constexpr std::size_t max_differences = 3;
  std::vector<std::string> differences;
  if (!earlier || !present || earlier->name != present->name) return "an earlier run";
  for (const Param& param : present->params.table()) {
    const bool is_number = param.kind == Kind::number || param.kind == Kind::integer;
    if (!is_number || param.is_look() || param.key == varied || !earlier->params.has(param.key) ||
        earlier->params[param.key] == present->params[param.key])
      continue;
    differences.push_back(param.label + " " + shown_value(param, earlier->params[param.key]) +
                          " instead of " + shown_value(param, present->params[param.key]));
  }
  if (differences.empty() || differences.size() > max_differences) return "an earlier run";
  return joined(differences);
}

}  // namespace

void LabPage::toggle_ghost() {
  ghost_ = has_ghost() ? std::vector<Figure>() : figures();
  ghost_scene_ = plotted_scene();
}

std::vector<Figure> LabPage::shown_figures() const {
  std::vector<Figure> shown = figures();
  std::erase_if(shown, [this](const Figure& figure) { return !shows(figure); });
  for (Figure& figure : shown) {
    for (const Figure& earlier : ghost_) {
      if (earlier.x.key != figure.x.key || earlier.y.key != figure.y.key) continue;
      figure.series.push_back(earlier.series.front());
      figure.series.back().is_ghost = true;
      figure.caption = "Gray: " + ghost_label(ghost_scene_, plotted_scene(), figure.x.key) + ". " +
                       figure.caption;
    }
  }
  return shown;
}

}  // namespace motes
