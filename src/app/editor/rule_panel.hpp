#pragma once

#include "app/desktop/actions.hpp"
#include "app/editor/file_watch.hpp"
#include "app/editor/language_reference.hpp"
#include "app/editor/live_code.hpp"
#include "app/session/settings.hpp"

namespace motes {

/// The text of the scene's rule, beside the running world, and the file that it is kept in.
class RulePanel {
 public:
  /// With `keeps_unfinished`, a text that has an error on closing is offered again next time.
  RulePanel(Session& session, bool keeps_unfinished);

  /// Whether the scene is one whose model is a text.
  bool has_rule() const;
  bool has_keyboard() const { return code_.has_keyboard(); }
  std::span<const rule::Diagnostic> warnings() const { return code_.warnings(); }
  bool is_waiting() const { return code_.is_waiting(); }
  /// The `.rule` file that the scene came from or was saved to, if any.
  std::optional<Path> file() const;

  /// To be called for every frame. Returns whether there is something that the user must see, such
  /// as an error in a file that was reloaded.
  bool update();
  /// Takes its place out of `room`. The user can drag its edge.
  std::optional<Action> draw(ui::Rect& room, Settings& settings);

  void start_new_rule();
  /// Opens a `.rule` file that has an error, with the template running until it is mended.
  void mend(const Path& path);
  /// Writes the text as it stands, even if it has an error.
  void save_to(const Path& path);
  ui::CodeField& field() { return code_.field(); }
  void finish();

 private:
  std::optional<std::string> read_file_again();
  void reload();
  ui::Rect take_place(ui::Rect& room, Settings& settings);
  std::optional<Action> draw_buttons();
  void draw_set_aside();
  void draw_status();

  Session& session_;
  bool keeps_unfinished_;
  LiveCode code_;
  LanguageReference reference_;
  std::optional<FileWatch> watch_;
  std::string text_of_file_;  ///< As last read or written.
  /// `Session::opened_count`, while a new rule is being opened.
  std::optional<std::uint64_t> scene_before_new_rule_;
  bool mends_next_file_ = false;
  bool was_reloaded_ = false;
  bool reference_shown_ = false;
  float status_height_ = 0;  ///< As of the last frame.
};

}  // namespace motes
