#include "core/characters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

struct Lookalike {
  std::u32string_view characters;
  bool is_visible;
  const char* hint;
};

constexpr std::array<Lookalike, 6> lookalikes{{
    {U"\u201C\u201D\u201E\u2018\u2019\u00AB\u00BB", true, "a curly quote; type a straight one"},
    {U"\u2010\u2011\u2013\u2014\u2212", true, "a typeset dash; type a plain hyphen"},
    {U"\uFF0C\uFF1A\uFF5B\uFF5D\uFF3B\uFF3D", true, "full-width punctuation; type the plain kind"},
    {U"\u00A0\u202F\u2007", false, "a no-break space; delete it, or type a plain space"},
    {U"\u2002\u2003\u2009\u200A\u3000", false, "a typeset space; type a plain one"},
    {U"\u00AD\u200B\u200E\u200F\u2028\u2060\uFEFF", false, "an invisible character; delete it"},
}};

struct Character {
  std::string_view bytes;
  std::optional<char32_t> code;  ///< None for a byte that is no UTF-8.
  const Lookalike* lookalike = nullptr;
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {text.substr(0, 1), lead};
  const std::string_view bytes = text.substr(0, static_cast<std::size_t>(std::countl_one(lead)));
  std::u32string codes;
  try {
    codes = code_points(std::string(bytes));
  } catch (const InputError&) {
    codes.clear();
  }
  // The library lets surrogates through, which UTF-8 does not have.
  if (codes.size() != 1 || (codes[0] >= 0xD800 && codes[0] <= 0xDFFF))
    return {text.substr(0, 1), {}};
  for (const Lookalike& each : lookalikes) {
    if (each.characters.find(codes[0]) != std::u32string_view::npos)
      return {bytes, codes[0], &each};
  }
  return {bytes, codes[0]};
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [bytes, code, lookalike] = first_character(text);
    text.remove_prefix(bytes.size());
    if (!code) {
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(bytes[0]));
    } else if (lookalike != nullptr && !lookalike->is_visible) {
      shown += fmt::format("\\u{:04X}", static_cast<std::uint32_t>(*code));
    } else {
      shown += *code < ' ' ? "?" : bytes;
    }
  }
  return shown;
}

std::string character_hint(std::string_view text) {
  constexpr std::size_t max_bytes_searched = 1000;
  for (std::size_t at = 0; at < std::min(text.size(), max_bytes_searched);) {
    const auto [bytes, code, lookalike] = first_character(text.substr(at));
    if (!code) return " (it is not UTF-8, but perhaps Windows-1252; save it as UTF-8)";
    if (lookalike != nullptr) return fmt::format(" (it has {})", lookalike->hint);
    at += bytes.size();
  }
  return "";
}

}  // namespace motes
