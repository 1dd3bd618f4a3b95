#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "motes/drawing.hpp"

namespace motes {

std::optional<Color> Color::parse(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  unsigned rgb = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) return std::nullopt;
  return Color{static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
               static_cast<std::uint8_t>(rgb)};
}

Color Color::from_hsv(float degrees, float saturation, float value) {
  const auto channel = [&](float offset) {
    const float sector = std::fmod(offset + degrees / 60, 6.0f);
    const float missing = std::clamp(std::min(sector, 4 - sector), 0.0f, 1.0f);
    return static_cast<std::uint8_t>(std::lround(255 * value * (1 - saturation * missing)));
  };
  return {channel(5), channel(3), channel(1)};
}

Color mixed(Color a, Color b, float share) {
  const auto channel = [&](float from, float to) {
    return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
  };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

std::string Color::hex() const { return fmt::format("#{:02X}{:02X}{:02X}", r, g, b); }

}  // namespace motes
