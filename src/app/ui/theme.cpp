#include "app/ui/theme.hpp"

#include <array>

#include "core/embedded.hpp"

namespace motes::ui {
namespace {

constexpr float design_indent = 12;

/// A symbol font is merged into the text font that was added before it.
void add_font(const char* file, float size, const ImWchar* ranges, bool is_symbols) {
  // Inter is embedded with the models, which need it too. The other fonts are the window's own.
  const bool is_inter = std::string_view(file).starts_with("Inter");
  const std::string_view data =
      embedded_file(is_inter ? embedded_fonts() : embedded_symbol_fonts(), file);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = is_symbols;
  config.OversampleH = 2;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(data.data()),
                                             static_cast<int>(data.size()), std::round(size),
                                             &config, ranges);
}

/// The first and the last character of each range, then 0.
constexpr std::array<ImWchar, 11> text_ranges{
    0x0020, 0x024F,  // Latin
    0x0370, 0x04FF,  // Greek and Cyrillic
    0x1EA0, 0x1EF9,  // Vietnamese
    0x2010, 0x20BF,  // Punctuation, superscripts and currencies
    0x2100, 0x22FF,  // Letterlike symbols, arrows and math signs
    0};
constexpr std::array<ImWchar, 5> symbol_ranges{0x2100, 0x22FF, 0x25C7, 0x25C7, 0};
constexpr std::array<ImWchar, 5> icon_ranges{0xF000, 0xF204, 0xF245, 0xF245, 0};

void load_fonts(float scale) {
  const auto add_text_font = [&](const char* file, float size) {
    add_font(file, size * scale, text_ranges.data(), false);
    add_font("DejaVuSans.ttf", size * scale, symbol_ranges.data(), true);
  };
  // In the order of `Font`.
  add_text_font("Inter-Regular.otf", 16);
  add_font("forkawesome-webfont.ttf", 15 * scale, icon_ranges.data(), true);
  add_text_font("Inter-Bold.otf", 16);
  add_text_font("Inter-Bold.otf", 21);
  add_text_font("Inter-Regular.otf", 14);
  add_font("forkawesome-webfont.ttf", 11 * scale, icon_ranges.data(), true);
  add_text_font("JetBrainsMono-Regular.ttf", 17);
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
