#include "app/panels/side_panel.hpp"

#include <algorithm>

#include "app/panels/settings_rows.hpp"
#include "app/session/wording.hpp"
#include "core/param_math.hpp"
#include "window/gpu_choice.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr std::size_t groups_open_at_first = 3;
constexpr float panel_width = 376;
constexpr float narrow_panel_width = 320;
constexpr float min_world_width = 420;

std::vector<std::string> groups_of(const ParamTable& table) {
  std::vector<std::string> groups;
  for (const Param& param : table) {
    if (!param.group.empty() &&
        std::find(groups.begin(), groups.end(), param.group) == groups.end())
      groups.push_back(param.group);
  }
  return groups;
}

void draw_heading(const Session& session) {
  const Scene& scene = session.scene();
  {
    const ScopedFont large(Font::title);
    text(fitted(title_of(scene), ImGui::GetContentRegionAvail().x));
  }
  paragraph(scene.description.empty() ? session.model().info().summary : scene.description);
}

}  // namespace

bool SidePanel::is_window_too_narrow(float window_width) {
  return window_width < px(panel_width + min_world_width);
}

SidePanel::Split SidePanel::split(Rect place) {
  const bool crowded = is_window_too_narrow(place.size().x);
  Split parts{place, place};
  if (crowded && place.size().y > place.size().x) {
    parts.world.max.y = std::round(place.min.y + 0.55f * place.size().y);
    parts.panel.min.y = parts.world.max.y;
  } else {
    const float width = px(crowded ? narrow_panel_width : panel_width);
    parts.world.max.x = std::max(place.min.x, place.max.x - width);
    parts.panel.min.x = parts.world.max.x;
  }
  return parts;
}

void SidePanel::update(Session& session) {
  for (const Param& param : session.params().table()) {
    if (param.is_code && !param.group.empty()) formulas_.try_emplace(param.key, param.key);
  }
  for (auto& [key, formula] : formulas_) formula.update(session);
}

bool SidePanel::is_waiting() const {
  return std::ranges::any_of(formulas_, [](const auto& each) { return each.second.is_waiting(); });
}

CodeField* SidePanel::focused_code() {
  for (auto& [key, formula] : formulas_) {
    if (formula.has_keyboard()) return &formula.field();
  }
  return nullptr;
}

void SidePanel::draw_formula(const Param& param) {
  text(param.label, color::soft);
  tooltip(param.label, param.help, param.key);
  LiveCode& formula = formulas_.at(param.key);
  formula.draw({ImGui::GetContentRegionAvail().x, px(62)}, false);
  formula.draw_problems(false);
}

void SidePanel::draw(Session& session, Settings& settings, Rect place) {
  begin_bar("side panel", place, {px(14), px(12)}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (model_name_ != session.model().info().name) ImGui::SetScrollY(0);
  model_name_ = session.model().info().name;
  ImGui::PushID(session.model().info().name.c_str());
  draw_heading(session);
  const std::vector<std::string> groups = groups_of(session.model().info().params);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (section(groups[i], i < groups_open_at_first)) draw_group(session, groups[i]);
  }
  if (section("Engine", false)) {
    draw_engine(session);
    draw_gpu_choice(session, settings);
    edit_settings(editor_, session, settings, "Engine");
  }
  ImGui::PopID();
  ImGui::End();
}

void SidePanel::draw_windows(Session& session) {
  for (const Param& param : session.params().table()) {
    if (param.kind == Kind::matrix && is_shown(param, session.params()))
      matrices_[param.key].draw_window(session, param);
  }
}

void SidePanel::draw_group(Session& session, const std::string& group) {
  const Params& params = session.params();
  for (const Param& param : params.table()) {
    if (param.group != group || !is_shown(param, params)) continue;
    if (param.is_code) {
      draw_formula(param);
    } else if (param.kind == Kind::matrix) {
      matrices_[param.key].edit(session, param);
    } else if (const auto value =
                   editor_.edit(param, params[param.key], session.baseline()[param.key])) {
      session.set({{param.key, *value}});
    }
  }
}

void SidePanel::draw_engine(Session& session) {
  const ParamTable table{{.key = "--backend",
                          .label = "Backend",
                          .kind = Kind::choice,
                          .initial = name_of(session.status().options.backend),
                          .choices = {backend_names.begin(), backend_names.end()},
                          .choice_labels = {"Automatic", "CPU", "GPU", "Reference"},
                          .help = "What computes the steps. Automatic times the CPU and the GPU "
                                  "and takes the faster; Reference is a "
                                  "plain, slow loop. The particles stay."},
                         {.key = "--neighbors",
                          .label = "Neighbor search",
                          .kind = Kind::choice,
                          .initial = name_of(session.status().options.neighbors),
                          .choices = {neighbors_names.begin(), neighbors_names.end()},
                          .help = "How pairs are found. The physics is the same either way."},
                         {.key = "--seed",
                          .label = "Seed",
                          .kind = Kind::integer,
                          .initial = static_cast<double>(session.scene().seed),
                          .limits = {0, static_cast<double>(max_seed)},
                          .restarts = true,
                          .help = "The same seed gives the same run."}};
  for (const Param& param : table) {
    const auto value = editor_.edit(param, param.initial, param.initial);
    if (!value) continue;
    session.attempt_edit(table, [&] {
      Params chosen(table);
      chosen.set(param.key, *value);
      if (param.restarts)
        return session.send(Restart{static_cast<std::uint64_t>(chosen[param.key].number())});
      session.reconfigure(static_cast<Backend>(chosen.choice("--backend")),
                          static_cast<Neighbors>(chosen.choice("--neighbors")));
    });
  }
}

void SidePanel::draw_gpu_choice(Session& session, Settings& settings) {
  const std::string present = settings["gpu"].text();
  if (!gpus_) {
    const bool has_choice = graphics_card_count() > 1 || present != "auto";
    gpus_ = has_choice ? lasting_gpu_labels(graphics_devices()) : std::vector<std::string>();
    if (present != "auto" && std::ranges::count(*gpus_, present) == 0) gpus_->push_back(present);
  }
  if (gpus_->empty()) return;
  Param param{.key = "--gpu",
              .label = "GPU",
              .kind = Kind::choice,
              .initial = "auto",
              .choices = {"auto"},
              .choice_labels = {"Automatic"},
              .help = "The graphics card that draws and steps, from the next launch on."};
  for (auto* names : {&param.choices, &param.choice_labels})
    names->insert(names->end(), gpus_->begin(), gpus_->end());
  const auto value = editor_.edit(param, present, param.initial);
  if (!value || !session.attempt_edit({param}, [&] { settings.set("gpu", *value); })) return;
  session.notices().add(Notices::Tone::note, "The GPU changes at the next launch",
                        "Motes will then offer to go on with this scene.");
}

}  // namespace motes
