#include "core/oklab.hpp"

#include <algorithm>
#include <cmath>

namespace motes {
namespace {

float light_of_level(std::uint8_t level) {
  const float share = static_cast<float>(level) / 255;
  return share <= 0.04045f ? share / 12.92f : std::pow((share + 0.055f) / 1.055f, 2.4f);
}

std::uint8_t level_of_light(float light) {
  const float share =
      light <= 0.0031308f ? 12.92f * light : 1.055f * std::pow(light, 1 / 2.4f) - 0.055f;
  return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0f, 1.0f)));
}

}  // namespace

// l, m and s are the responses of the eye's cones to long, medium and short waves.

Oklab to_oklab(Color color) {
  const float red = light_of_level(color.r);
  const float green = light_of_level(color.g);
  const float blue = light_of_level(color.b);
  const float l = std::cbrt(0.4122214708f * red + 0.5363325363f * green + 0.0514459929f * blue);
  const float m = std::cbrt(0.2119034982f * red + 0.6806995451f * green + 0.1073969566f * blue);
  const float s = std::cbrt(0.0883024619f * red + 0.2817188376f * green + 0.6299787005f * blue);
  return {0.2104542553f * l + 0.7936177850f * m - 0.0040720468f * s,
          1.9779984951f * l - 2.4285922050f * m + 0.4505937099f * s,
          0.0259040371f * l + 0.7827717662f * m - 0.8086757660f * s};
}

Color to_color(Oklab color) {
  const auto cubed = [](float x) { return x * x * x; };
  const float l = cubed(color.lightness + 0.3963377774f * color.a + 0.2158037573f * color.b);
  const float m = cubed(color.lightness - 0.1055613458f * color.a - 0.0638541728f * color.b);
  const float s = cubed(color.lightness - 0.0894841775f * color.a - 1.2914855480f * color.b);
  return {level_of_light(4.0767416621f * l - 3.3077115913f * m + 0.2309699292f * s),
          level_of_light(-1.2684380046f * l + 2.6097574011f * m - 0.3413193965f * s),
          level_of_light(-0.0041960863f * l - 0.7034186147f * m + 1.7076147010f * s)};
}

}  // namespace motes
