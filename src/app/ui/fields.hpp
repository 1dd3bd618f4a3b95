#pragma once

#include <optional>

#include "app/ui/widgets.hpp"

/// The controls in which a color is picked or something is typed.
namespace motes::ui {

bool color_swatch(const char* id, Color& value, ImVec2 size);

bool text_field(const char* id, std::string& words, float width, ImGuiInputTextFlags flags = 0,
                int lines = 1);

/// Returns whether Enter was pressed.
bool search_field(const char* id, std::string& words, float width, const char* hint = "Search");

/// Fields that show a number and hand over what was typed once the user is done with it.
class NumberFields {
 public:
  std::optional<std::string> edit(const char* id, const std::string& shown,
                                  const std::string& exact, float width);

 private:
  ImGuiID editing_ = 0;
  std::string typed_;
  ImGuiID left_ = 0;  ///< The field that was being edited when another took over.
  std::string left_typed_;
};

}  // namespace motes::ui
