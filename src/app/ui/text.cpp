#include "app/ui/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "app/ui/imgui_compat.hpp"

namespace motes::ui {
namespace {

constexpr std::size_t max_paragraph_bytes = 1200;
constexpr int max_paragraph_lines = 16;
constexpr std::size_t max_line_bytes = 400;

/// The longest beginning of at most `max_bytes` that ends with a whole character.
std::string_view beginning_of(std::string_view words, std::size_t max_bytes) {
  if (words.size() <= max_bytes) return words;
  const auto continues_character = [](unsigned char byte) { return (byte >> 6U) == 2; };
  while (max_bytes > 0 && continues_character(static_cast<unsigned char>(words[max_bytes])))
    --max_bytes;
  return words.substr(0, max_bytes);
}

float width_of(const std::string& words) { return ImGui::CalcTextSize(words.c_str()).x; }

}  // namespace

std::string shortened(std::string_view words, std::size_t max_bytes) {
  std::string line(beginning_of(words, max_bytes));
  std::replace_if(
      line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return line.size() < words.size() ? line + "…" : line;
}

std::string drawable(std::string_view words) {
  std::string result;
  int lines = 1;
  while (!words.empty() && result.size() < max_paragraph_bytes && lines <= max_paragraph_lines) {
    unsigned code = 0;
    const int length = ImTextCharFromUtf8(&code, words.data(), words.data() + words.size());
    const std::string_view bytes = words.substr(0, static_cast<std::size_t>(std::max(length, 1)));
    words.remove_prefix(bytes.size());
    if (code == '\n') {
      result += '\n';
      ++lines;
    } else if (code < ' ') {
      result += ' ';
    } else if (code == IM_UNICODE_CODEPOINT_INVALID) {
      // ImGui has no code for broken text, or for characters past U+FFFF.
      const std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
      result += fmt::format("[{:02X}]", fmt::join(numbers, ""));
    } else if (font_has(static_cast<ImWchar>(code))) {
      result += bytes;
    } else {
      result += fmt::format("[{:04X}]", code);
    }
  }
  return words.empty() ? result : result + "…";
}

std::string fitted(std::string_view words, float width) {
  std::string line = drawable(shortened(words, max_line_bytes));
  if (width_of(line) <= width) return line;
  const char* end = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - width_of("…"), 0, line.c_str(),
                                  nullptr, &end);
  return std::string(line.c_str(), end) + "…";
}

}  // namespace motes::ui
