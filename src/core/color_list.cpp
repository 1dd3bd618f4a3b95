#include "core/color_list.hpp"

#include <algorithm>
#include <cctype>

#include "core/oklab.hpp"

namespace motes {
namespace {

constexpr std::size_t digits_per_color = 6;
constexpr std::size_t max_sampled_pixels = 16'384;
constexpr int clustering_rounds = 12;

/// `is_marked` says that "#" or "0x" came before them. Only then may they be three, or have an
/// opacity behind them.
void append_hex_colors(std::string_view digits, bool is_marked, std::vector<Color>& colors) {
  if (!std::ranges::all_of(digits, [](unsigned char each) { return std::isxdigit(each) != 0; }))
    return;
  const auto append = [&](std::string_view code) {
    colors.push_back(color_of("#" + std::string(code)));
  };
  if (is_marked && digits.size() == 3) {
    append(std::string{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]});
  } else if (is_marked && digits.size() == digits_per_color + 2) {
    append(digits.substr(0, digits_per_color));
  } else if (digits.size() % digits_per_color == 0) {
    // Some links join their colors without anything between them.
    for (std::size_t i = 0; i < digits.size(); i += digits_per_color)
      append(digits.substr(i, digits_per_color));
  }
}

float squared_difference(Oklab one, Oklab other) {
  const Vec3 way{one.lightness - other.lightness, one.a - other.a, one.b - other.b};
  return dot(way, way);
}

std::size_t nearest_color(std::span<const Oklab> among, Oklab color) {
  const auto difference = [&](Oklab each) { return squared_difference(each, color); };
  return static_cast<std::size_t>(std::ranges::min_element(among, {}, difference) - among.begin());
}

std::vector<Oklab> sampled_colors(const Image& picture) {
  std::vector<Oklab> samples;
  // An odd stride does not keep to a few columns of a picture whose width is a power of two.
  const std::size_t stride = (picture.size.area() / max_sampled_pixels) | 1U;
  for (std::size_t i = 0; i < picture.size.area(); i += stride) {
    const std::uint8_t* pixel = &picture.rgba[4 * i];
    if (!picture.transparent || pixel[3] >= 128)
      samples.push_back(to_oklab({pixel[0], pixel[1], pixel[2]}));
  }
  return samples;
}

/// Each is the sample that differs most from those before it, so that a small accent is not lost.
std::vector<Oklab> spread_colors(std::span<const Oklab> samples, std::size_t count) {
  constexpr float min_difference = 0.04f;
  std::vector<Oklab> chosen{samples.front()};
  const auto novelty = [&](Oklab sample) {
    return squared_difference(sample, chosen[nearest_color(chosen, sample)]);
  };
  while (chosen.size() < count) {
    const Oklab farthest = std::ranges::max(samples, {}, novelty);
    if (novelty(farthest) < min_difference * min_difference) break;
    chosen.push_back(farthest);
  }
  return chosen;
}

/// One round of k-means.
void move_to_means(std::vector<Oklab>& centers, std::span<const Oklab> samples) {
  std::vector<Vec3> sums(centers.size());
  std::vector<float> counts(centers.size());
  for (const Oklab sample : samples) {
    const std::size_t i = nearest_color(centers, sample);
    sums[i] = sums[i] + Vec3{sample.lightness, sample.a, sample.b};
    ++counts[i];
  }
  for (std::size_t i = 0; i < centers.size(); ++i) {
    if (counts[i] > 0)
      centers[i] = {sums[i].x / counts[i], sums[i].y / counts[i], sums[i].z / counts[i]};
  }
}

}  // namespace

std::vector<Color> colors_in(std::string_view text) {
  std::vector<Color> marked;
  std::vector<Color> bare;
  for (std::size_t begin = 0; begin < text.size();) {
    std::size_t end = begin;
    while (end < text.size() && std::isalnum(static_cast<unsigned char>(text[end])) != 0) ++end;
    const std::string_view word = text.substr(begin, end - begin);
    if (word.starts_with("0x")) {
      append_hex_colors(word.substr(2), true, marked);
    } else if (begin > 0 && text[begin - 1] == '#') {
      append_hex_colors(word, true, marked);
    } else {
      append_hex_colors(word, false, bare);
    }
    begin = end + 1;
  }
  // Beside marked colors, a word such as "facade" is a name.
  return marked.empty() ? bare : marked;
}

std::vector<Color> main_colors_of(const Image& picture, std::size_t count) {
  const std::vector<Oklab> samples = sampled_colors(picture);
  if (samples.empty()) return {};
  std::vector<Oklab> centers = spread_colors(samples, count);
  for (int round = 0; round < clustering_rounds; ++round) move_to_means(centers, samples);
  std::ranges::sort(centers, {}, &Oklab::lightness);
  std::vector<Color> colors(centers.size());
  std::ranges::transform(centers, colors.begin(), to_color);
  return colors;
}

Value palette_value(std::span<const Color> colors) {
  Value::List stops;
  for (const Color color : colors) stops.emplace_back(color.hex());
  return stops;
}

}  // namespace motes
