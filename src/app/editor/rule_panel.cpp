#include "app/editor/rule_panel.hpp"

#include <algorithm>

#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "io/folders.hpp"
#include "models/rule/rule.hpp"
#include "rule/limits.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float min_editor_width = 280;
constexpr float min_width_beside_editor = 260;
/// Of the panel's height, while the reference is shown below the text.
constexpr float share_of_reference = 0.45f;

Path unfinished_rule_path() { return state_folder() / "unfinished.rule"; }

std::string read_rule_text(const Path& path) {
  // Line ends may shrink, and a text that is a little too long can be shortened in the editor.
  return rule::source_from_file(read_file(path, 2 * rule::max_text_bytes));
}

}  // namespace

RulePanel::RulePanel(Session& session, bool keeps_unfinished)
    : session_(session), keeps_unfinished_(keeps_unfinished), code_(rule::source_key) {
  std::error_code ignored;
  if (!keeps_unfinished || !std::filesystem::exists(unfinished_rule_path(), ignored)) return;
  session.attempt("Your unfinished rule could not be read",
                  [&] { code_.set_aside.push_back(read_rule_text(unfinished_rule_path())); });
}

void RulePanel::finish() {
  if (!keeps_unfinished_) return;
  if (!code_.is_running() && (!watch_ || code_.text() != text_of_file_))
    code_.set_aside.push_back(code_.text());
  std::error_code ignored;
  if (code_.set_aside.empty()) {
    std::filesystem::remove(unfinished_rule_path(), ignored);
    return;
  }
  session_.attempt("Your unfinished rule cannot be kept", [&] {
    make_folder(state_folder());
    write_file(unfinished_rule_path(), code_.set_aside.back());
  });
}

bool RulePanel::has_rule() const { return session_.scene().params.has(rule::source_key); }

std::optional<Path> RulePanel::file() const {
  const std::optional<Path>& file = session_.status().file;
  return has_rule() && file && ending_of(*file) == rule::file_ending ? file : std::nullopt;
}

bool RulePanel::update() {
  code_.update(session_);
  // Otherwise the first letters of the new rule would be taken for shortcuts.
  if (scene_before_new_rule_ && scene_before_new_rule_ != session_.opened_count()) {
    scene_before_new_rule_.reset();
    if (has_rule()) field().focus_at(code_.text().size());
  }
  const std::optional<Path> path = file();
  if (!path) watch_.reset();
  if (path && (!watch_ || watch_->path() != *path)) {
    watch_.emplace(*path);
    // The scene may have been edited since it was opened, so the file is only noted.
    text_of_file_ = read_file_again().value_or("");
    if (mends_next_file_) code_.load(text_of_file_, false);
    mends_next_file_ = false;
  }
  if (watch_ && watch_->take_change()) reload();
  if (!was_reloaded_ || code_.is_waiting()) return false;
  was_reloaded_ = false;
  return code_.has_error() || !code_.set_aside.empty();
}

std::optional<std::string> RulePanel::read_file_again() {
  const Path& path = watch_.value().path();
  std::optional<std::string> text;
  session_.attempt("Could not read " + path.filename().string(),
                   [&] { text = read_rule_text(path); });
  return text;
}

void RulePanel::reload() {
  const std::optional<std::string> text = read_file_again();
  if (!text || *text == text_of_file_) return;
  code_.load(*text, code_.text() != text_of_file_);
  text_of_file_ = *text;
  was_reloaded_ = true;
}

void RulePanel::start_new_rule() {
  Scene scene = new_scene(rule::model());
  scene.name = "New rule";
  scene_before_new_rule_ = session_.opened_count();
  session_.open(scene);
}

void RulePanel::mend(const Path& path) {
  Document document = Scene(rule::model());
  document.scene.name = path.stem().string();
  document.file = path;
  mends_next_file_ = true;
  session_.open(document);
}

void RulePanel::save_to(const Path& path) {
  if (!session_.attempt("Could not save the rule", [&] { write_file(path, code_.text()); })) return;
  text_of_file_ = code_.text();
  session_.player().post([path](History& history) {
    history.mark_saved({path.stem().string(), history.simulation().scene().settled_params(), path});
  });
  const Scene& scene = session_.scene();
  const bool text_says_all = scene.params.changes_since(scene.model->default_params()).empty();
  session_.notices().add(
      Notices::Tone::done, "Saved",
      path.string() + (text_says_all ? ""
                                     : "\nA rule file holds the text alone. To keep what you have "
                                       "changed in the panel too, save a preset."));
}

/// At the left, or in a narrow window at the top.
Rect RulePanel::take_place(Rect& room, Settings& settings) {
  Rect place = room;
  const float max_width = room.size().x - px(min_width_beside_editor);
  if (max_width < px(min_editor_width)) {
    place.max.y = std::round(room.min.y + 0.6f * room.size().y);
    room.min.y = place.max.y;
    return place;
  }
  const float width =
      std::clamp(px(settings["editor_width"].real()), px(min_editor_width), max_width);
  place.max.x = room.min.x + width;
  room.min.x = place.max.x;
  return place;
}

std::optional<Action> RulePanel::draw(Rect& room, Settings& settings) {
  const Rect place = take_place(room, settings);
  begin_bar("rule", place, {px(10), px(8)},
            ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const std::optional<Action> action = draw_buttons();
  draw_set_aside();

  const ImVec2 available = ImGui::GetContentRegionAvail();
  const float reference_height =
      reference_shown_ ? std::round(share_of_reference * available.y) : 0;
  code_.draw({available.x, std::max(px(40), available.y - reference_height - status_height_)},
             true);
  const float status_top = ImGui::GetCursorPosY();
  draw_status();
  status_height_ = ImGui::GetCursorPosY() - status_top;
  if (reference_shown_) {
    ImGui::Spacing();
    reference_.draw(ImGui::GetContentRegionAvail());
  }

  if (place.max.x == room.min.x) {
    ImGui::SetCursorScreenPos({place.max.x - px(10), place.min.y});
    ImGui::InvisibleButton("edge", {px(10), place.size().y - px(10)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
      const float width = (ImGui::GetIO().MousePos.x + px(7) - place.min.x) * 100 / px(100);
      settings.set("editor_width", double{std::clamp(width, min_editor_width, 4000.0f)});
    }
  }
  ImGui::End();
  return action;
}

std::optional<Action> RulePanel::draw_buttons() {
  std::optional<Action> pressed;
  const auto button = [&](const char* icon, const char* caption, Action action) {
    if (icon_button(icon, false, 28, caption)) pressed = action;
    tooltip(action == Action::save_rule ? "Save the text as a rule file" : info_of(action).title,
            "", info_of(action).keys);
    ImGui::SameLine(0, px(2));
  };
  const bool has_room = ImGui::GetWindowWidth() > px(360);
  button(icon::file, has_room ? "New rule" : "", Action::new_rule);
  button(icon::save, has_room ? "Save" : "", Action::save_rule);
  if (icon_button(icon::book, reference_shown_, 28, "Reference"))
    reference_shown_ = !reference_shown_;
  tooltip("Every word of the language");
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(28));
  button(icon::cross, "", Action::toggle_rule);
  ImGui::NewLine();
  return pressed;
}

void RulePanel::draw_set_aside() {
  if (code_.set_aside.empty()) return;
  ImGui::AlignTextToFramePadding();
  text("Your unsaved typing was set aside.", color::caution);
  same_line_if_room("Restore it  Discard it");
  const bool restores = ImGui::Button("Restore it");
  tooltip("It replaces the text below", shortened(code_.set_aside.back(), 300),
          "Ctrl+Z in the text goes back");
  ImGui::SameLine();
  const bool discards = ImGui::Button("Discard it");
  if (restores) code_.load(code_.set_aside.back(), false);
  if (restores || discards) code_.set_aside.pop_back();
}

void RulePanel::draw_status() {
  code_.draw_problems(true);
  const ScopedFont small(Font::small);
  std::string status =
      code_.has_error() ? "The last good rule is still running." : "It takes effect as you type.";
  if (const std::optional<Path> path = file()) {
    status += "  " + path->filename().string() +
              (code_.text() == text_of_file_ ? " is saved." : " has unsaved changes.");
  }
  text(fitted(status, ImGui::GetContentRegionAvail().x), color::dim);
}

}  // namespace motes
