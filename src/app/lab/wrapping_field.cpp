#include "app/lab/wrapping_field.hpp"

#include <algorithm>

namespace motes {
namespace {

/// How long typing can make a text. One that came from a file may be longer.
constexpr std::size_t max_typed_notes_bytes = 20'000;

}  // namespace

void WrappingField::wrap() {
  wrapped_ = words_;
  std::size_t line = 0;
  for (std::size_t word = 0; word < words_.size();) {
    const std::size_t end = std::min(words_.find_first_of(" \n", word), words_.size());
    if (word > line && ImGui::CalcTextSize(&words_[line], &words_[end]).x > width_) {
      wrapped_[word - 1] = '\n';
      line = word;
    }
    if (words_[end] == '\n') line = end + 1;
    word = end + 1;
  }
}

/// An edit replaces one stretch, which ends at the cursor.
void WrappingField::take_edit(ImGuiInputTextCallbackData& field) {
  const std::string_view typed(field.Buf, static_cast<std::size_t>(field.BufTextLen));
  const auto same_after =
      static_cast<std::size_t>(std::mismatch(typed.rbegin(), typed.rend() - field.CursorPos,
                                             wrapped_.rbegin(), wrapped_.rend())
                                   .first -
                               typed.rbegin());
  const std::string_view now = typed.substr(0, typed.size() - same_after);
  const std::string_view before =
      std::string_view(wrapped_).substr(0, wrapped_.size() - same_after);
  const auto same_before =
      static_cast<std::size_t>(std::ranges::mismatch(now, before).in1 - now.begin());
  words_.replace(same_before, before.size() - same_before, now.substr(same_before));
  wrap();
  std::ranges::copy(wrapped_, field.Buf);
  field.BufDirty = true;
}

bool WrappingField::edit(const char* id, std::string& words, ImVec2 size) {
  const float width = size.x - ImGui::GetStyle().ScrollbarSize - ui::px(24);
  // While the field is active, ImGui works on a copy of its own.
  if (!is_active_ && (words != words_ || width != width_)) {
    words_ = words;
    width_ = width;
    wrap();
  }
  std::string buffer = wrapped_;
  buffer.resize(std::max(buffer.size(), max_typed_notes_bytes) + 1);
  const auto on_edit = [](ImGuiInputTextCallbackData* field) {
    // Escape would take back all that was typed.
    if (!ui::escape_pressed()) static_cast<WrappingField*>(field->UserData)->take_edit(*field);
    return 0;
  };
  ImGui::InputTextMultiline(id, buffer.data(), buffer.size(), size,
                            ImGuiInputTextFlags_CallbackEdit, on_edit, this);
  is_active_ = ImGui::IsItemActive();
  return std::exchange(words, words_) != words_;
}

}  // namespace motes
