#include "app/editor/syntax_colors.hpp"

#include <set>

#include "rule/lexer.hpp"
#include "rule/names.hpp"

namespace motes {
namespace {

using rule::Token;
using NameKind = rule::BuiltInName::Kind;

constexpr ImU32 keyword_color = IM_COL32(255, 138, 124, 255);
constexpr ImU32 function_color = ui::color::stroke;
constexpr ImU32 given_color = IM_COL32(200, 162, 255, 255);
constexpr ImU32 slider_color = ui::color::good;
constexpr ImU32 literal_color = IM_COL32(255, 204, 128, 255);

ImU32 color_of_name(std::string_view name, bool is_called) {
  if (is_called) return function_color;
  for (const NameKind kind :
       {NameKind::parameter, NameKind::value, NameKind::constant, NameKind::neighbor}) {
    if (rule::find_built_in(name, kind) != nullptr) return given_color;
  }
  return ui::color::text;
}

}  // namespace

std::vector<ui::TextRun> syntax_colors(std::string_view text) {
  const std::vector<Token> tokens = rule::tokenize(text);
  std::set<std::string_view> sliders;
  std::vector<ui::TextRun> runs;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& next = tokens[i + 1];
    const bool is_view_key = i >= 2 && tokens[i - 2].text == "view" && tokens[i - 1].text == ".";
    ImU32 tint = ui::color::soft;
    switch (token.kind) {
      case Token::Kind::keyword:
        if (token.text == "slider") sliders.insert(next.text);
        tint = keyword_color;
        break;
      case Token::Kind::name:
        if (is_view_key) {
          tint = ui::color::text;
          break;
        }
        tint = sliders.contains(token.text) ? slider_color
                                            : color_of_name(token.text, next.text == "(");
        break;
      case Token::Kind::number:
      case Token::Kind::quoted: tint = literal_color; break;
      case Token::Kind::comment: tint = ui::color::dim; break;
      default: break;
    }
    runs.push_back({token.span.offset, token.span.bytes, tint});
  }
  return runs;
}

}  // namespace motes
