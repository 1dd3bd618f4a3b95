#include "app/creatures/creature_tools.hpp"

#include <algorithm>

#include "app/panels/tool_options.hpp"
#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"
#include "core/about.hpp"
#include "motes/creatures.hpp"

namespace motes {

CreatureTools::CreatureTools(Session& session, Viewport& viewport)
    : session_(session),
      viewport_(viewport),
      selection_(session),
      select_tool_(session, selection_),
      stamp_tool_(session, selection_, viewport),
      shelf_(session),
      inspector_(session) {}

bool CreatureTools::uses(std::string_view tool) const {
  return viewport_.chosen_tool(session_.model()).key == tool;
}

void CreatureTools::update(const WorldView& view) {
  // In a world that has started anew, the same ids stand for other particles.
  const History::Outline& timeline = session_.status().timeline;
  const bool has_restarted =
      opened_count_ != session_.opened_count() ||
      (revision_ != timeline.revision && timeline.marks->empty() && !timeline.redo);
  opened_count_ = session_.opened_count();
  revision_ = timeline.revision;
  const bool selects = uses(Viewport::select_key);
  if (has_restarted || !selects) {
    selection_.clear();
    select_tool_.let_go();
  }
  if (!selects) stamp_tool_.put_away();
  if (has_restarted || !uses(Viewport::inspect_key)) inspector_.show(std::nullopt);

  if (uses(Viewport::inspect_key)) inspector_.update(view);
  if (!selects) return;
  selection_.update();
  if (stamp_tool_.held() != nullptr) {
    stamp_tool_.update(view);
  } else {
    select_tool_.update(view);
  }
}

ui::Rect CreatureTools::draw_controls(ui::Rect world) {
  inspector_.draw_card(world);
  if (!uses(Viewport::select_key)) return world;
  draw_options(world);
  if (!selection_.empty() && stamp_tool_.held() == nullptr)
    world.max.y -= draw_selection_bar(world);
  return world;
}

void CreatureTools::draw_options(ui::Rect world) {
  using namespace ui;
  begin_top_strip(world);
  if (const Stamp* stamp = stamp_tool_.held()) {
    strip_label("Click to place " + particle_count_text(stamp->particles.size()) +
                    ". With Shift, place several.",
                color::text);
    if (icon_button(icon::cross, false, 28)) stamp_tool_.put_away();
    tooltip("Put it away", "", "Esc");
    return end_strip();
  }
  const char* const combining = "With Shift it adds to the selection, and with Ctrl it takes away.";
  if (chip("Box", !select_tool_.uses_lasso)) select_tool_.uses_lasso = false;
  tooltip("Drag a box around particles", combining);
  ImGui::SameLine(0, px(4));
  if (chip("Lasso", select_tool_.uses_lasso)) select_tool_.uses_lasso = true;
  tooltip("Draw a line around particles", combining);
  strip_divider();
  const bool pastes = icon_button(icon::paste, false, 28, "Paste");
  tooltip("Place a creature that you have copied, here or in another window", "", "Ctrl+V");
  ImGui::SameLine(0, px(2));
  const std::optional<Path> file = shelf_.draw();
  end_strip();
  if (pastes) paste();
  if (file) take_stamp_from(*file);
}

bool CreatureTools::perform(Action action) {
  switch (action) {
    case Action::copy:
    case Action::cut: copy(action == Action::cut); return true;
    case Action::paste: paste(); return true;
    case Action::select_all: select_all(); return true;
    case Action::leave: return back_out();
    case Action::delete_key:
      if (selection_.empty()) return false;
      selection_.edit(EditSelection::Delete{});
      return true;
    default: return false;
  }
}

bool CreatureTools::back_out() {
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || session_.status().seeking) return false;
  if (stamp_tool_.held() != nullptr) {
    stamp_tool_.put_away();
    return true;
  }
  const bool shows_any = !selection_.empty() || select_tool_.is_dragging() || inspector_.is_shown();
  select_tool_.let_go();
  selection_.clear();
  inspector_.show(std::nullopt);
  return shows_any;
}

void CreatureTools::select_all() {
  if (!viewport_.choose_tool(session_.model(), Viewport::select_key)) return;
  selection_.select([](History& history) {
    const auto all = history.world().particles.read().ids();
    ParticleIds ids(all.begin(), all.end());
    std::ranges::sort(ids);
    return ids;
  });
}

void CreatureTools::copy(bool cuts) {
  if (selection_.empty()) return;
  selection_.lift([this, cuts, ids = selection_.ids()](const Stamp& stamp) {
    if (!session_.attempt("Could not copy",
                          [&] { ImGui::SetClipboardText(stamp_text(stamp).c_str()); }))
      return;
    if (cuts) session_.send(EditSelection{ids, EditSelection::Delete{}});
    session_.notices().add(Notices::Tone::done, cuts ? "Cut" : "Copied",
                           "Ctrl+V places it in any scene or window.");
  });
}

void CreatureTools::paste() {
  const char* const clipboard = ImGui::GetClipboardText();
  if (clipboard == nullptr || !is_stamp_text(clipboard)) {
    return session_.notices().add(Notices::Tone::note, "The clipboard holds no creature",
                                  "Select one, and press Ctrl+C.");
  }
  session_.attempt("Could not paste", [&] {
    take(about("the clipboard's creature", [&] { return parse_stamp_text(clipboard); }));
  });
}

void CreatureTools::take_stamp_from(const Path& file) {
  session_.attempt("Could not read the stamp", [&] { take(read_stamp(file)); });
}

void CreatureTools::take(Stamp stamp) {
  if (viewport_.choose_tool(session_.model(), Viewport::select_key)) {
    select_tool_.let_go();
    return stamp_tool_.hold(std::move(stamp));
  }
  session_.notices().offer(
      "This model takes no stamps", "The creature can live in its own scene.", "Open it",
      [this, document = document_of(stamp)] { session_.open(document); }, Notices::Tone::note);
}

}  // namespace motes
