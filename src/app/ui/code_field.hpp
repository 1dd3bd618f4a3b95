#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/ui/widgets.hpp"

namespace motes::ui {

/// Some bytes of a text, and the color that they get.
struct TextRun {
  std::size_t offset = 0;
  std::size_t bytes = 0;
  ImU32 tint = 0;
};

/// A monospaced text editor with syntax colors, line numbers and underlined problems.
///
/// ImGui's own field does the editing, but it knows only one color. So it draws its text invisibly,
/// at its full size within a scrolling window, and the visible lines are painted over it.
class CodeField {
 public:
  /// Gives runs in the order of the text. What they leave out is not drawn.
  using Highlighter = std::function<std::vector<TextRun>(std::string_view text)>;

  explicit CodeField(Highlighter highlighter) : highlighter_(std::move(highlighter)) {}

  const std::string& text() const { return text_; }
  /// Goes up with every change of the text.
  std::uint64_t revision() const { return revision_; }
  bool has_keyboard() const { return focused_ && drawn_in_frame_ == ImGui::GetFrameCount(); }

  /// The user can undo it.
  void replace(std::string text);
  /// For another document: the view goes to its top, and nothing can be undone.
  void reset(std::string text);
  void undo() { move_between(undo_, redo_); }
  void redo() { move_between(redo_, undo_); }
  /// Takes the keyboard, with the cursor at that byte.
  void focus_at(std::size_t offset);

  void draw(ImVec2 size, std::span<const TextRun> underlines, bool with_line_numbers);

 private:
  struct Version {
    std::string text;
    std::size_t cursor;
  };

  static int on_edit(ImGuiInputTextCallbackData* data);
  void set_text(std::string text);
  void keep_for_undo();
  void move_between(std::vector<Version>& from, std::vector<Version>& to);
  void take_input(ImVec2 size);
  std::size_t line_at(std::size_t offset) const;
  std::string_view line(std::size_t number) const;
  ImVec2 place_of(std::size_t offset) const;
  void paint(ImVec2 origin, std::span<const TextRun> underlines) const;
  void paint_line_numbers(ImVec2 origin, float width, std::span<const TextRun> underlines) const;
  void scroll_to_cursor(float gutter) const;

  Highlighter highlighter_;
  std::string text_;
  std::vector<TextRun> colors_;
  std::vector<std::size_t> line_starts_{0};
  std::size_t longest_line_ = 0;  ///< In columns, or a little more.
  std::uint64_t revision_ = 0;

  std::vector<Version> undo_;
  std::vector<Version> redo_;
  double typed_at_ = 0;

  std::string buffer_;  ///< What ImGui edits.
  std::size_t cursor_ = 0;
  int drawn_in_frame_ = 0;
  bool focused_ = false;
  bool wants_focus_ = false;
  bool imgui_is_behind_ = false;  ///< While focused, it has a copy of the text and the cursor.
  bool starts_anew_ = false;
  int frames_to_follow_cursor_ = 0;
  float height_ = 0;
};

}  // namespace motes::ui
