#pragma once

#include "app/lab/wrapping_field.hpp"
#include "app/session/session.hpp"

namespace motes {

/// The top of the side panel: the scene's pinned parameters and its notes, and the editor for both.
class LessonPanel {
 public:
  /// The button that shows or hides the notes, as the next item. `in_view` says whether `draw` is
  /// being called. Returns whether it was pressed.
  bool draw_button(const Session& session, bool in_view);
  /// `draw_row` draws a parameter as the rest of the side panel does.
  void draw(Session& session, const std::function<void(const Param&)>& draw_row);
  void show_notes() { notes_shown_ = true; }

 private:
  struct Draft {
    std::string notes;
    std::string tags;  ///< With commas between them.
    std::vector<std::string> pinned;
  };

  void follow_scene(const Session& session);
  /// Returns whether the user is done.
  bool edit(Session& session, Draft& draft);

  bool notes_shown_ = false;
  std::optional<std::uint64_t> opened_count_;
  std::optional<Draft> draft_;  ///< While the editor is open.
  WrappingField notes_field_;
};

}  // namespace motes
