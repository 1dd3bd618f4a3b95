#pragma once

#include "app/ui/widgets.hpp"

namespace motes {

/// A field for paragraphs. ImGui's own does not wrap lines, so it is given the text with a line
/// break in place of some spaces. Both have the same length, and so the cursor fits both.
class WrappingField {
 public:
  /// Returns whether the user has changed the text.
  bool edit(const char* id, std::string& words, ImVec2 size);

 private:
  void take_edit(ImGuiInputTextCallbackData& field);
  void wrap();

  std::string words_;
  std::string wrapped_;
  float width_ = 0;
  bool is_active_ = false;
};

}  // namespace motes
