#include "app/editor/language_reference.hpp"

#include "app/editor/syntax_colors.hpp"
#include "app/ui/fields.hpp"
#include "core/text.hpp"
#include "rule/names.hpp"

namespace motes {
namespace {

void draw_usage(std::string_view usage) {
  const ui::ScopedFont monospace(ui::Font::code);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  for (const ui::TextRun& run : syntax_colors(usage)) {
    const char* start = usage.data() + run.offset;
    ui::canvas().AddText({corner.x + ImGui::CalcTextSize(usage.data(), start).x, corner.y},
                         run.tint, start, start + run.bytes);
  }
  ImGui::Dummy({0, ImGui::GetFontSize() - ui::px(4)});
}

}  // namespace

void LanguageReference::draw(ImVec2 size) {
  const float top = ImGui::GetCursorPosY();
  ui::search_field("##search", search_, size.x);
  ImGui::BeginChild("reference", {size.x, size.y - (ImGui::GetCursorPosY() - top)});
  const std::string wanted = lowercase(trimmed(search_));
  std::string_view group;
  for (const rule::BuiltInName& name : rule::built_in_names()) {
    const std::string words = joined(
        std::vector{std::string(name.group), std::string(name.usage), std::string(name.help)}, " ");
    if (lowercase(words).find(wanted) == std::string::npos) continue;
    if (name.group != group) {
      group = name.group;
      const ui::ScopedFont bold(ui::Font::bold);
      ImGui::Spacing();
      ui::text(std::string(group));
    }
    draw_usage(name.usage);
    const ui::ScopedFont small(ui::Font::small);
    ui::paragraph(std::string(name.help));
    ImGui::Spacing();
  }
  if (group.empty()) ui::paragraph("Nothing in the language matches.");
  ImGui::EndChild();
}

}  // namespace motes
