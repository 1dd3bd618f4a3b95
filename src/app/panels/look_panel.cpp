#include "app/panels/look_panel.hpp"

#include <algorithm>

#include "app/panels/palette_editor.hpp"
#include "app/panels/param_editor.hpp"
#include "core/text.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

using namespace ui;

struct LookSection {
  const char* title;
  std::vector<std::string> keys;
};

const std::vector<LookSection>& look_sections() {
  static const std::vector<LookSection> sections{
      {"Color", {palette_key, "view.color_by", "view.cluster_reach", "view.background"}},
      {"Particles", {"view.style", "view.streak", "view.size", "view.trail", "view.exposure"}},
      {"Light", {"view.glow", "view.brightness", "view.tone"}},
      {"Depth",
       {"view.fog", "view.blur", "view.focus", "view.slice", "view.slice_thickness", "view.orbit"}},
      {"Frame", {"view.frame", "view.fill", "view.outline"}}};
  return sections;
}

bool has_look_section(const Param& param) {
  return std::ranges::any_of(look_sections(), [&](const LookSection& section) {
    return std::ranges::count(section.keys, param.key) > 0;
  });
}

/// The world keeps its area, and so its density.
std::vector<Change> reshaped_world(const Params& params, Size frame) {
  const double area = params["world_width"].number() * params["world_height"].number();
  const double width = std::sqrt(area * frame.width / frame.height);
  const auto side = [&](const char* key, double length) {
    const Param& param = params.declaration(key);
    const double tidy = param.kind == Kind::integer ? std::round(length) : rounded(length, 4);
    return Change{key, std::clamp(tidy, param.limits.min, param.limits.max)};
  };
  return {side("world_width", width), side("world_height", area / width)};
}

void offer_reshaping(Session& session, Size frame) {
  if (!session.params().has("world_width") || !session.params().has("world_height")) return;
  const float width = ParamEditor::label(
      {.key = "world_width and world_height",
       .label = "World",
       .help = "Gives the world the frame's aspect, at the same area. That changes the physics."});
  if (ImGui::Button("Reshape to the frame", {width, 0}))
    session.set(reshaped_world(session.params(), frame));
}

}  // namespace

std::string LookPanel::section_of(const Param& param, const ModelInfo& model) {
  for (const auto& [title, keys] : look_sections()) {
    if (std::ranges::count(keys, param.key) > 0) return title;
  }
  return model.title;
}

std::optional<Action> LookPanel::draw(Session& session, Size frame,
                                      const std::function<void(const Param&)>& draw_row) {
  ImGui::Spacing();
  shelf_.draw(session);
  std::optional<Action> action;
  const Params& params = session.params();
  for (const auto& [title, keys] : look_sections()) {
    if (!params.has(keys.front()) || !section(title, true)) continue;
    for (const std::string& key : keys) {
      if (!params.has(key)) continue;
      draw_row(params.declaration(key));
      if (key == palette_key && params.declaration(key).is_stock)
        action = edit_palette_stops(session);
      if (key == "view.outline") offer_reshaping(session, frame);
    }
  }
  const auto is_own = [](const Param& param) {
    return param.group == group && !has_look_section(param);
  };
  if (std::ranges::any_of(params.table(), is_own) && section(session.model().info().title, true)) {
    for (const Param& param : params.table()) {
      if (is_own(param)) draw_row(param);
    }
  }
  return action;
}

std::vector<Change> with_suitable_background(const Params& params, const Change& change) {
  std::vector<Change> changes{change};
  const Style style = Style::of(params);
  Color background = style.background;
  if (change.key == "view.background") background = color_of(change.value);
  if (change.key == palette_key && params.declaration(palette_key).is_stock) {
    const std::optional<Palette> palette = palette_of(change.value);
    if (palette && !palette->name.empty() && palette->for_paper != is_pale(background)) {
      background = color_of(palette->for_paper ? "#F4EFE4" : "#07080C");
      changes.push_back({"view.background", background.hex()});
    }
  }
  if (is_pale(background) && !is_pale(style.background) && !style.is_high_range() &&
      params.declaration("view.tone").is_stock)
    changes.push_back({"view.tone", "film"});
  return changes;
}

}  // namespace motes
