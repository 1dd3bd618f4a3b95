#include "io/picture_shape.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/oklab.hpp"
#include "models/crowd/plan/files.hpp"
#include "motes/error.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"

namespace motes {
namespace {

int luma_of(const std::uint8_t* pixel) {
  return (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256;
}
int darkest_channel_of(const std::uint8_t* pixel) {
  return std::min({pixel[0], pixel[1], pixel[2]});
}

/// Tells the pixels of the shape from those around it.
class ShapeTest {
 public:
  explicit ShapeTest(const Image& picture) {
    std::array<double, 256> lumas{};
    std::size_t clear = 0;
    for (std::size_t i = 0; i < picture.rgba.size(); i += 4) {
      const bool is_clear = picture.transparent && picture.rgba[i + 3] < 128;
      clear += is_clear ? 1 : 0;
      lumas[static_cast<std::size_t>(luma_of(&picture.rgba[i]))] += is_clear ? 0 : 1;
    }
    // A few clear pixels, such as a screenshot's rounded corners, do not make the shape.
    by_opacity_ = clear > picture.size.area() / 100;
    has_alpha_ = picture.transparent;
    on_white_ = has_white_border(picture);
    threshold_ = threshold_for(lumas);
  }

  bool operator()(const std::uint8_t* pixel) const {
    if (has_alpha_ && pixel[3] < 128) return false;
    // On white paper, a pure color is ink too, however bright.
    return by_opacity_ ||
           (on_white_ ? darkest_channel_of(pixel) < 150 : luma_of(pixel) < threshold_);
  }

 private:
  static bool has_white_border(const Image& picture) {
    const auto [width, height] = picture.size;
    const auto white = [&](int x, int y) {
      return darkest_channel_of(picture.pixel(x, y)) > 215 ? 1 : 0;
    };
    int count = 0;
    for (int x = 0; x < width; ++x) count += white(x, 0) + white(x, height - 1);
    for (int y = 0; y < height; ++y) count += white(0, y) + white(width - 1, y);
    return count >= width + height;  // Half of it.
  }

  /// Halfway between the means of the darker and the lighter pixels (Ridler and Calvard, 1978).
  static int threshold_for(const std::array<double, 256>& lumas) {
    const auto mean = [&](int begin, int end) {
      double count = 0;
      double sum = 0;
      for (int luma = begin; luma < end; ++luma) {
        count += lumas[static_cast<std::size_t>(luma)];
        sum += lumas[static_cast<std::size_t>(luma)] * luma;
      }
      return sum / count;
    };
    double threshold = mean(0, 256);
    for (int round = 0; round < 20 && std::isfinite(threshold); ++round) {
      const auto split = static_cast<int>(std::ceil(threshold));
      threshold = (mean(0, split) + mean(split, 256)) / 2;
    }
    return std::isfinite(threshold) ? static_cast<int>(std::ceil(threshold)) : 128;
  }

  bool by_opacity_ = false;
  bool has_alpha_ = false;
  bool on_white_ = false;
  int threshold_ = 0;
};

/// Some pixels of the shape.
struct Patch {
  double pixels = 0;
  std::array<double, 3> sums{};

  void add(const Patch& other) {
    pixels += other.pixels;
    for (std::size_t c = 0; c < 3; ++c) sums[c] += other.sums[c];
  }
  Color color() const {
    const auto mean = [&](std::size_t c) {
      return static_cast<std::uint8_t>(std::lround(sums[c] / pixels));
    };
    return {mean(0), mean(1), mean(2)};
  }
};

float difference_of(Oklab a, Oklab b) {
  return std::hypot(a.lightness - b.lightness, a.a - b.a, a.b - b.b);
}

/// The cells that the shape covers, by rows from the top. The others have no pixels.
std::vector<Patch> cells_of(const Image& picture, Size grid) {
  const ShapeTest is_in_shape(picture);
  const auto cell_at = [](int pixel, int pixels, int cells) {
    return Size{pixel, cells}.area() / static_cast<std::size_t>(pixels);
  };
  std::vector<Patch> cells(grid.area());
  for (int y = 0; y < picture.size.height; ++y) {
    Patch* line =
        &cells[cell_at(y, picture.size.height, grid.height) * static_cast<std::size_t>(grid.width)];
    for (int x = 0; x < picture.size.width; ++x) {
      const std::uint8_t* pixel = picture.pixel(x, picture.size.height - 1 - y);
      if (is_in_shape(pixel))
        line[cell_at(x, picture.size.width, grid.width)].add(
            {1, {1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]}});
    }
  }
  // Judged against the fullest cell, the thin lines of a large drawing survive. Some cells have
  // four times the pixels of others.
  const double enough = std::ranges::max(cells, {}, &Patch::pixels).pixels / 4;
  if (enough == 0)
    throw InputError("has no opaque or dark part for the particles to take the shape of");
  std::ranges::replace_if(
      cells, [&](const Patch& cell) { return cell.pixels < enough; }, Patch{});
  return cells;
}

/// The most frequent color takes in all that look like it, and so on with the rest.
std::vector<Color> main_colors_of(const std::vector<Patch>& cells, std::size_t max_colors) {
  constexpr float alike = 0.14f;
  constexpr double min_share = 0.02;  // It leaves out the blends along edges.
  std::map<int, Patch> bins;
  Patch whole;
  for (const Patch& cell : cells) {
    if (cell.pixels == 0) continue;
    const Color color = cell.color();
    bins[color.r / 16 * 256 + color.g / 16 * 16 + color.b / 16].add(cell);
    whole.add(cell);
  }
  std::vector<Color> colors;
  while (!bins.empty() && colors.size() < max_colors) {
    const auto fullest =
        std::ranges::max_element(bins, {}, [](const auto& bin) { return bin.second.pixels; });
    const Oklab middle = to_oklab(fullest->second.color());
    Patch group;
    std::erase_if(bins, [&](const auto& bin) {
      const bool belongs = difference_of(to_oklab(bin.second.color()), middle) < alike;
      if (belongs) group.add(bin.second);
      return belongs;
    });
    if (group.pixels >= min_share * whole.pixels || colors.empty()) colors.push_back(group.color());
  }
  return colors;
}

/// Shows the first species in the mask's colors, made light enough to be seen on a dark background.
Change colors_like(const Mask& mask, const Scene& scene) {
  const bool is_dark = to_oklab(color_of(scene.params["view.background"])).lightness < 0.5f;
  std::vector<Color> colors = species_of(scene.model->info()).shown_colors(scene.params);
  for (std::size_t i = 0; i < mask.colors.size(); ++i) {
    Oklab color = to_oklab(mask.colors[i]);
    if (is_dark) color.lightness = std::max(color.lightness, 0.55f);
    colors.at(i) = to_color(color);
  }
  Value::List texts;
  for (const Color color : colors) texts.emplace_back(color.hex());
  return {chosen_palette(scene.params) ? palette_key : "colors", texts};
}

bool is_crowd(const Scene& scene) { return scene.model->info().name == "crowd"; }

}  // namespace

Mask mask_of(const Image& picture, std::size_t max_colors) {
  const double scale =
      std::min(1.0, 1.0 * Mask::max_side / std::max(picture.size.width, picture.size.height));
  const auto cells_along = [&](int pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
  };
  const Size grid{cells_along(picture.size.width), cells_along(picture.size.height)};
  const std::vector<Patch> cells = cells_of(picture, grid);
  Mask mask{grid.width, grid.height, main_colors_of(cells, max_colors)};
  std::vector<Oklab> colors(mask.colors.size());
  std::ranges::transform(mask.colors, colors.begin(), to_oklab);
  mask.cells.resize(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].pixels == 0) continue;
    const Oklab own = to_oklab(cells[i].color());
    const auto nearest =
        std::ranges::min_element(colors, {}, [&](Oklab each) { return difference_of(each, own); });
    mask.cells[i] = static_cast<std::uint8_t>(1 + (nearest - colors.begin()));
  }
  return mask;
}

bool takes_picture(const Scene& scene) { return is_crowd(scene) || takes_picture(scene.params); }

std::vector<Change> changes_for_picture(const Image& picture, const Scene& scene,
                                        bool keeps_scale) {
  const Params& params = scene.params;
  if (is_crowd(scene)) return crowd::plan_from_picture(picture, params, keeps_scale);
  if (!takes_picture(params))
    throw InputError("this " + scene.model->info().name +
                     " scene takes no picture; lar, life, flock, crowd and rules do");
  const bool has_species = params.has("shape_colors") && params["shape_colors"].is_flag();
  const Mask mask =
      mask_of(picture, has_species ? std::min(species_count_in(params), Mask::max_colors) : 1);
  // A text would win over the picture.
  std::vector<Change> changes{{"shape", mask.text()},
                              {"use_shape", true},
                              {params.has("shape_text") ? "shape_text" : "text", ""}};
  // A scene that is framed closely would show only a part of the shape.
  if (params["view.span"].number() != 0) changes.push_back({"view.span", 0});
  if (mask.colors.size() > 1 && params["shape_colors"].flag())
    changes.push_back(colors_like(mask, scene));
  return changes;
}

}  // namespace motes
