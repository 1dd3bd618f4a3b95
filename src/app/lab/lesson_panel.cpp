#include "app/lab/lesson_panel.hpp"

#include <algorithm>
#include <sstream>

#include "app/lab/pinned_params.hpp"
#include "app/panels/param_editor.hpp"
#include "app/ui/icons.hpp"
#include "core/param_math.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

using namespace ui;

/// What a preset allows of tags and of pins, and of the length of each.
constexpr std::size_t max_lesson_items = 100;
/// Less than `drawable` shows of one text.
constexpr std::size_t max_piece_bytes = 1000;

void draw_long_paragraph(std::string_view words) {
  while (!words.empty()) {
    const std::size_t end =
        words.size() > max_piece_bytes ? words.rfind(' ', max_piece_bytes) : std::string_view::npos;
    paragraph(std::string(words.substr(0, end)), color::soft);
    words = end == std::string_view::npos ? "" : words.substr(end + 1);
  }
}

/// Each line is a paragraph, a heading after "# ", or an item of a list after "- ".
void draw_notes(const std::string& notes) {
  std::istringstream lines(notes);
  for (std::string whole; std::getline(lines, whole);) {
    const std::string_view line = trimmed(whole);
    const std::size_t marks = line.find_first_not_of('#');
    if (line.starts_with('#') && marks < line.size() && line[marks] == ' ') {
      ImGui::Spacing();
      const ScopedFont bold(Font::bold);
      paragraph(std::string(line.substr(marks + 1)), color::text);
    } else if (line.starts_with("- ") || line.starts_with("* ")) {
      text("•", color::accent);
      ImGui::SameLine();
      ImGui::BeginGroup();
      draw_long_paragraph(line.substr(2));
      ImGui::EndGroup();
    } else {
      draw_long_paragraph(line);
    }
  }
}

std::vector<std::string> tags_in(const std::string& typed) {
  std::vector<std::string> tags;
  std::istringstream parts(typed);
  for (std::string part; std::getline(parts, part, ',') && tags.size() < max_lesson_items;) {
    const std::string tag = shortened(trimmed(part), max_lesson_items - 4);
    if (!tag.empty() && std::ranges::count(tags, tag) == 0) tags.push_back(tag);
  }
  return tags;
}

/// Returns whether one was pinned or unpinned.
bool edit_pins(const Params& params, std::vector<std::string>& pinned, float width) {
  const std::string shown = pinned.empty() ? "None" : std::to_string(pinned.size()) + " pinned";
  if (!begin_dropdown("pins", shown, width, px(300))) return false;
  std::optional<std::string> toggled;
  const auto row = [&](const std::string& key, const std::string& label, const std::string& group) {
    if (menu_row(label, std::ranges::count(pinned, key) > 0, group)) toggled = key;
  };
  const auto is_offered = [&](const Param& param) {
    return !param.group.empty() && !param.is_code && is_shown(param, params);
  };
  // Those that only a file can pin, such as paths, can still be unpinned here.
  for (const std::string& key : pinned) {
    if (!params.has(key) || !is_offered(params.declaration(key))) row(key, key, "");
  }
  for (const Param& param : params.table()) {
    if (is_offered(param)) row(param.key, param.label, param.group);
  }
  ImGui::EndPopup();
  if (toggled && std::erase(pinned, *toggled) == 0 && pinned.size() < max_lesson_items)
    pinned.push_back(*toggled);
  return toggled.has_value();
}

}  // namespace

void LessonPanel::follow_scene(const Session& session) {
  if (std::exchange(opened_count_, session.opened_count()) == session.opened_count()) return;
  draft_.reset();
  // Whoever hands out a file with notes wants them read.
  notes_shown_ = !session.scene().notes.empty() && (notes_shown_ || session.status().file);
}

bool LessonPanel::draw_button(const Session& session, bool in_view) {
  follow_scene(session);
  const bool selected = notes_shown_ && in_view;
  const bool pressed = icon_button(icon::book, selected, 28);
  if (pressed) notes_shown_ = !selected;
  tooltip(session.scene().notes.empty() ? "Write notes" : "Notes",
          "What this scene is, what to notice, and things to try.");
  return pressed;
}

bool LessonPanel::edit(Session& session, Draft& draft) {
  bool changed =
      notes_field_.edit("##notes", draft.notes, {ImGui::GetContentRegionAvail().x, px(230)});
  {
    const ScopedFont small(Font::small);
    paragraph("Begin a line with # for a heading, or with - for an item of a list.");
  }
  ImGui::PushID("pinned");
  const float width = ParamEditor::label(
      {.key = "pinned", .label = "Pinned sliders", .help = "They show at the top of this panel."});
  changed = edit_pins(session.params(), draft.pinned, width) || changed;
  ImGui::PopID();
  ParamEditor::label({.key = "tags",
                      .label = "Tags",
                      .help = "Words for the gallery's search, with commas between."});
  changed = text_field("##tags", draft.tags, width) || changed;
  if (changed) {
    session.player().post([lesson = Lesson{tags_in(draft.tags), draft.notes, draft.pinned}](
                              History& history) { history.set_lesson(lesson); },
                          {}, Player::Urgency::patient);
  }
  const bool done = primary_button("Done", px(72));
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text("Then save the scene to keep them.", color::dim);
  return done;
}

void LessonPanel::draw(Session& session, const std::function<void(const Param&)>& draw_row) {
  follow_scene(session);
  const Scene& scene = session.scene();
  ImGui::PushID("lesson");
  if (!notes_shown_) draft_.reset();
  // Above the pinned rows, the editor stays in its place while they come and go.
  if (draft_ && edit(session, *draft_)) {
    notes_shown_ = !draft_->notes.empty();
    draft_.reset();
  }
  const std::vector<Param> pinned = pinned_params(session);
  if (!pinned.empty()) ImGui::Spacing();
  for (const Param& param : pinned) draw_row(param);

  if (notes_shown_ && !draft_) {
    ImGui::Separator();
    draw_notes(scene.notes);
    if (scene.notes.empty() || ImGui::Button("Edit notes and pins"))
      draft_ = {scene.notes, joined(scene.tags), scene.pinned};
  }
  ImGui::PopID();
}

}  // namespace motes
