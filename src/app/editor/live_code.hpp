#pragma once

#include "app/session/session.hpp"
#include "app/ui/code_field.hpp"
#include "rule/diagnostic.hpp"

namespace motes {

/// The editor of a parameter that holds code. What is typed takes effect when typing pauses, as one
/// edit. While it has an error, the scene runs on with the last good text.
class LiveCode {
 public:
  explicit LiveCode(std::string key);

  /// To be called for every frame, whether or not the editor is shown.
  void update(Session& session);
  void draw(ImVec2 size, bool with_line_numbers);
  /// The error, or else the warnings. A click on one puts the cursor at its place.
  void draw_problems(bool with_line_numbers);

  /// Replaces the text and applies it without waiting. What the user had typed is set aside if
  /// `keeps_typing`.
  void load(std::string text, bool keeps_typing);

  ui::CodeField& field() { return field_; }
  const std::string& text() const { return field_.text(); }
  bool has_keyboard() const { return field_.has_keyboard(); }
  bool is_running() const { return text() == running_; }
  /// Those of the last good text.
  std::span<const rule::Diagnostic> warnings() const { return warnings_; }
  bool has_error() const { return error_.has_value(); }
  /// Whether it needs further frames to apply the text.
  bool is_waiting() const { return checked_revision_ != field_.revision(); }

  /// Texts that were replaced before they could be kept anywhere else, the latest last.
  std::vector<std::string> set_aside;

 private:
  void follow(const Session& session);
  void check_at_once();
  void apply(Session& session);
  std::span<const rule::Diagnostic> problems() const;
  ImU32 color_of_problems() const;

  std::string key_;
  ui::CodeField field_;
  std::string running_;  ///< The scene's text, as last seen.
  std::uint64_t opened_count_ = 0;
  std::uint64_t seen_revision_ = 0;
  std::optional<std::uint64_t> checked_revision_;
  double due_ = 0;
  bool in_flight_ = false;  ///< Whether the player has yet to answer an edit.
  std::optional<rule::Diagnostic> error_;
  std::vector<rule::Diagnostic> warnings_;
};

}  // namespace motes
