#include "app/ui/fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/ui/icons.hpp"

namespace motes::ui {
namespace {

/// ImGui aborts on a text of many thousand characters.
constexpr std::size_t max_typed_bytes = 8192;

bool color_picker(Color& value) {
  const ImVec4 start = ImGui::ColorConvertU32ToFloat4(packed(value));
  std::array<float, 3> rgb{start.x, start.y, start.z};
  ImGui::SetNextItemWidth(px(200));
  if (!ImGui::ColorPicker3("##picker", rgb.data(),
                           ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                               ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    return false;
  }
  const auto level = [](float share) {
    return static_cast<std::uint8_t>(std::lround(255 * share));
  };
  value = {level(rgb[0]), level(rgb[1]), level(rgb[2])};
  return true;
}

}  // namespace

bool color_swatch(const char* id, Color& value, ImVec2 size) {
  if (ImGui::InvisibleButton(id, size)) ImGui::OpenPopup(id);
  const Rect box{last_item().min + ImVec2(0, px(3)), last_item().max - ImVec2(0, px(3))};
  canvas().AddRectFilled(box.min, box.max, packed(value), px(5));
  canvas().AddRect(box.min, box.max, ImGui::IsItemHovered() ? color::text : color::hovered, px(5));
  if (!ImGui::BeginPopup(id)) return false;
  const bool changed = color_picker(value);
  ImGui::EndPopup();
  return changed;
}

bool text_field(const char* id, std::string& words, float width, ImGuiInputTextFlags flags,
                int lines) {
  std::string buffer = words;
  buffer.resize(std::max(words.size() + 1, max_typed_bytes));
  ImGui::SetNextItemWidth(width);
  const float height =
      ImGui::GetFrameHeight() + ImGui::GetTextLineHeight() * static_cast<float>(lines - 1);
  const bool changed = lines > 1 ? ImGui::InputTextMultiline(id, buffer.data(), buffer.size(),
                                                             {width, height}, flags)
                                 : ImGui::InputText(id, buffer.data(), buffer.size(), flags);
  words = buffer.substr(0, buffer.find('\0'));
  return changed;
}

bool search_field(const char* id, std::string& words, float width, const char* hint) {
  const bool entered = text_field(id, words, width, ImGuiInputTextFlags_EnterReturnsTrue);
  if (words.empty()) put_text(hint, inset(last_item(), px(12)), 0, color::dim);
  put_text(icon::inspect, inset(last_item(), px(10)), 1, color::dim);
  return entered;
}

std::optional<std::string> NumberFields::edit(const char* id, const std::string& shown,
                                              const std::string& exact, float width) {
  const ImGuiID field = ImGui::GetID(id);
  // All digits are shown before the click arrives, since ImGui copies the text on activation.
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool pointed =
      ImGui::IsMouseHoveringRect(corner, corner + ImVec2(width, ImGui::GetFrameHeight()));
  std::string words =
      field == editing_ ? typed_ : (pointed && ImGui::IsMouseClicked(0) ? exact : shown);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(6), ImGui::GetStyle().FramePadding.y});
  text_field(id, words, width, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleVar();

  std::optional<std::string> done;
  if (ImGui::IsItemActive()) {
    if (field != editing_) {
      left_ = editing_;
      editing_ = field;
      left_typed_ = typed_;
    }
    typed_ = words;
  } else if (field == editing_) {
    editing_ = 0;
    done = words;
  } else if (field == left_) {
    left_ = 0;
    done = left_typed_;
  }
  return done == shown || done == exact ? std::nullopt : done;
}

}  // namespace motes::ui
