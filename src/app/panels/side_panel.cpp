#include "app/panels/side_panel.hpp"

#include <algorithm>

#include "app/panels/settings_rows.hpp"
#include "app/session/wording.hpp"
#include "core/param_math.hpp"
#include "motes/shape.hpp"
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
    if (!param.group.empty() && param.group != LookPanel::group &&
        std::find(groups.begin(), groups.end(), param.group) == groups.end())
      groups.push_back(param.group);
  }
  return groups;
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
  return spotlight_.is_lit() ||
         std::ranges::any_of(formulas_, [](const auto& each) { return each.second.is_waiting(); });
}

void SidePanel::reveal(const Session& session, const std::string& key) {
  const Params& params = session.params();
  shows_look = params.has(key) && params.declaration(key).group == LookPanel::group;
  std::string section = params.has(key) ? params.declaration(key).group : "Engine";
  if (shows_look) section = LookPanel::section_of(params.declaration(key), session.model().info());
  spotlight_.aim_at(key, section);
}

void SidePanel::show_notes() {
  shows_look = false;
  lesson_.show_notes();
  page_.clear();  // That scrolls to the top.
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

void SidePanel::draw_heading(const Session& session) {
  const Scene& scene = session.scene();
  const ImVec2 corner = ImGui::GetCursorPos();
  const float tabs_width = ImGui::CalcTextSize("SceneLook").x + px(82);
  const float title_width = ImGui::GetContentRegionAvail().x - tabs_width;
  ImGui::SetCursorPos(corner + ImVec2(title_width, px(-5)));
  if (lesson_.draw_button(session, !shows_look)) shows_look = false;
  ImGui::SameLine(0, px(2));
  if (chip("Scene", !shows_look)) shows_look = false;
  tooltip("What the particles do");
  ImGui::SameLine(0, px(4));
  if (chip("Look", shows_look)) shows_look = true;
  tooltip(info_of(Action::look).title, "", info_of(Action::look).keys);
  ImGui::SetCursorPos(corner);
  {
    const ScopedFont large(Font::title);
    text(fitted(title_of(scene), title_width - px(6)));
  }
  if (!shows_look)
    paragraph(scene.description.empty() ? session.model().info().summary : scene.description);
}

std::optional<Action> SidePanel::draw_rules(Session& session, Settings& settings) {
  std::optional<Action> action;
  // The search also finds what has no row of its own, such as the camera's keys.
  if (const std::string& key = spotlight_.key();
      session.params().has(key) && session.params().declaration(key).group.empty())
    draw_row(session, session.params().declaration(key));
  lesson_.draw(session, [&](const Param& param) { draw_row(session, param); });
  const std::vector<std::string> groups = groups_of(session.model().info().params);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    // A rule has so few groups that the walls, which most scenes lack, would be among the first.
    if (!section(groups[i], i < groups_open_at_first && groups[i] != "Walls")) continue;
    for (const Param& param : session.params().table()) {
      if (param.group != groups[i]) continue;
      const bool is_picture_switch = param.key == "use_shape" && takes_picture(session.params());
      if (!is_picture_switch || !session.params()["shape"].text().empty()) draw_row(session, param);
      if ((is_picture_switch || (param.key == "plan_scale" && session.params().has("plan"))) &&
          ImGui::Button("Choose a picture…"))
        action = Action::shape_from_picture;
    }
  }
  if (section("Engine", false)) {
    draw_engine(session);
    draw_gpu_choice(session, settings);
    spotlight_.around(settings.params().has(spotlight_.key()) ? spotlight_.key() : "",
                      [&] { edit_settings(editor_, session, settings, "Engine"); });
  }
  return action;
}

std::optional<Action> SidePanel::draw(Session& session, Settings& settings, Size frame,
                                      Rect place) {
  begin_bar("side panel", place, {px(14), px(12)}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const std::string page = shows_look ? LookPanel::group : session.model().info().name;
  if (std::exchange(page_, page) != page) ImGui::SetScrollY(0);
  ImGui::PushID(page.c_str());
  draw_heading(session);
  spotlight_.open_its_section();
  std::optional<Action> action;
  if (shows_look) {
    action = look_.draw(session, frame, [&](const Param& param) { draw_row(session, param); });
  } else {
    action = draw_rules(session, settings);
  }
  ImGui::PopID();
  ImGui::End();
  return action;
}

void SidePanel::draw_windows(Session& session) {
  for (const Param& param : session.params().table()) {
    if (param.kind == Kind::matrix && is_shown(param, session.params()))
      matrices_[param.key].draw_window(session, param);
  }
}

void SidePanel::draw_row(Session& session, const Param& param) {
  const Params& params = session.params();
  const bool applies = is_shown(param, params);
  if (!applies && param.key != spotlight_.key()) return;
  spotlight_.around(param.key, [&] {
    if (param.is_code) {
      draw_formula(param);
    } else if (param.kind == Kind::matrix) {
      matrices_[param.key].set_row_hook(scene_editor_.row_hook);
      matrices_[param.key].edit(session, param);
    } else if (const auto value =
                   scene_editor_.edit(param, params[param.key], session.baseline()[param.key])) {
      session.set(with_suitable_background(params, {param.key, *value}));
    }
    if (applies) return;
    const Param& deciding = params.declaration(param.shown_if->key);
    paragraph("This applies only if " + deciding.label + " is " +
              shown_value(deciding, param.shown_if->value) + ".");
  });
}

ParamTable SidePanel::engine_params(const Session& session) {
  return {{.key = "--backend",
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
}

void SidePanel::draw_engine(Session& session) {
  const ParamTable table = engine_params(session);
  for (const Param& param : table) {
    std::optional<Value> value;
    spotlight_.around(param.key,
                      [&] { value = editor_.edit(param, param.initial, param.initial); });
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
