#include "app/ui/theme.hpp"

#include <array>

#include "core/embedded.hpp"

namespace motes::ui {
namespace {

constexpr float design_indent = 12;

void add_font(const char* file, float size, const ImWchar* ranges, bool merged) {
  const std::string_view data = embedded_file(embedded_fonts(), file);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merged;
  config.OversampleH = 2;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(data.data()),
                                             static_cast<int>(data.size()), std::round(size),
                                             &config, ranges);
}

void load_fonts(float scale) {
  // Latin, Greek, Cyrillic and punctuation, for the names of users' presets and folders.
  static constexpr std::array<ImWchar, 9> letters{0x20,   0x17F,  0x370,  0x45F, 0x2010,
                                                  0x2026, 0x2212, 0x2212, 0};
  static constexpr std::array<ImWchar, 3> icons{0xF000, 0xF204, 0};
  // In the order of `Font`.
  add_font("Inter-Regular.otf", 16 * scale, letters.data(), false);
  add_font("forkawesome-webfont.ttf", 15 * scale, icons.data(), true);
  add_font("Inter-Bold.otf", 16 * scale, letters.data(), false);
  add_font("Inter-Bold.otf", 21 * scale, letters.data(), false);
  add_font("Inter-Regular.otf", 14 * scale, letters.data(), false);
  add_font("forkawesome-webfont.ttf", 11 * scale, icons.data(), true);
}

void set_colors(ImGuiStyle& style) {
  const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
  };
  paint(color::text, {ImGuiCol_Text});
  paint(color::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(color::panel, {ImGuiCol_WindowBg});
  paint(color::raised, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(color::field, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(color::line, {ImGuiCol_Separator});
  paint(color::hovered,
        {ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  paint(color::accent_wash, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
  paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(IM_COL32(255, 112, 98, 110), {ImGuiCol_TextSelectedBg});
  paint(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
}

}  // namespace

void apply_theme(float scale) {
  load_fonts(scale);
  ImGuiStyle& style = ImGui::GetStyle();
  set_colors(style);
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.WindowBorderSize = 0;
  style.FrameRounding = 5;
  style.PopupRounding = 8;
  style.WindowRounding = 8;
  style.ChildRounding = 5;
  style.ScrollbarSize = 10;
  style.WindowMinSize = {8, 8};
  style.ScaleAllSizes(scale);
  style.IndentSpacing = design_indent * scale;  // Not rounded, since `px` reads the scale from it.
}

float px(float length) {
  return std::round(length * ImGui::GetStyle().IndentSpacing / design_indent);
}

}  // namespace motes::ui
