#include "app/panels/aspect_picker.hpp"

#include <array>

#include "app/ui/fields.hpp"
#include "core/aspect.hpp"

namespace motes {
namespace {

using namespace ui;

struct UsualAspect {
  const char* value;
  const char* label;
  const char* note;
};

constexpr std::array<UsualAspect, 11> usual_aspects{
    {{auto_aspect, "The whole view", ""},
     {"16:9", "16:9", "Screens, videos"},
     {"21:9", "21:9", "Cinema"},
     {"3:2", "3:2", "Photo prints"},
     {"1:1", "1:1", "Square"},
     {"4:5", "4:5", "Upright posts"},
     {"9:16", "9:16", "Phones"},
     {"a4", "A4", "All A sizes"},
     {"a4-landscape", "A4, landscape", ""},
     {"letter", "Letter", "8.5 × 11 inches"},
     {"letter-landscape", "Letter, landscape", ""}}};

}  // namespace

std::optional<Value> pick_aspect(const Value& value, float width) {
  std::string label = value.text();
  for (const UsualAspect& aspect : usual_aspects) {
    if (value.text() == aspect.value) label = aspect.label;
  }
  if (!begin_dropdown("aspect", label, width, px(230))) return std::nullopt;
  std::optional<Value> chosen;
  for (const UsualAspect& aspect : usual_aspects) {
    if (menu_row(aspect.label, value.text() == aspect.value, aspect.note)) chosen = aspect.value;
  }
  ImGui::Spacing();
  std::string typed;
  if (text_field("##other", typed, ImGui::GetContentRegionAvail().x,
                 ImGuiInputTextFlags_EnterReturnsTrue)) {
    chosen = typed;
    ImGui::CloseCurrentPopup();
  }
  if (!ImGui::IsItemActive())
    put_text("Another, such as 5:7", inset(last_item(), px(8)), 0, color::dim);
  ImGui::EndPopup();
  return chosen;
}

}  // namespace motes
