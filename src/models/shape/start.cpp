#include <algorithm>
#include <numbers>

#include "core/text.hpp"
#include "models/shape/hilbert_curve.hpp"
#include "models/shape/typesetting.hpp"
#include "motes/parallel.hpp"
#include "motes/shape.hpp"

namespace motes {
namespace {

/// A letter for each cell, and room for the size and the colors.
constexpr double max_mask_characters = Mask::max_side * Mask::max_side + 1000;

/// A rule may have a slider of the same name instead.
std::string_view text_or_nothing(const Params& params, std::string_view key) {
  return params.has(key) && params[key].is_text() ? trimmed(params[key].text()) : "";
}

std::optional<Mask> text_mask(const std::string& text) {
  constexpr float trial_height = 24;
  const std::vector<InkPixel> trial = typeset(text, trial_height);
  if (trial.empty()) return std::nullopt;
  const InkBounds small = ink_bounds(trial);
  const float enlargement =
      0.95f * Mask::max_side / static_cast<float>(std::max(small.width(), small.height()));
  const std::vector<InkPixel> ink = typeset(text, trial_height * enlargement);
  if (ink.empty()) return std::nullopt;
  const InkBounds bounds = ink_bounds(ink);
  Mask mask{bounds.width(), bounds.height(), {Color{255, 255, 255}}};
  mask.cells.resize(static_cast<std::size_t>(mask.width) * static_cast<std::size_t>(mask.height));
  for (const InkPixel pixel : ink) {
    const int cell = (bounds.high.y - pixel.y) * mask.width + pixel.x - bounds.low.x;
    mask.cells[static_cast<std::size_t>(cell)] = 1;
  }
  return mask;
}

/// Even steps through them give an even spread, where steps through the rows would give stripes.
std::vector<std::uint32_t> filled_along_curve(const Mask& mask) {
  const auto columns = static_cast<std::uint32_t>(mask.width);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked;
  for (const std::uint32_t cell : mask.filled())
    ranked.emplace_back(hilbert_rank(cell % columns, cell / columns), cell);
  std::ranges::sort(ranked);
  std::vector<std::uint32_t> cells;
  cells.reserve(ranked.size());
  for (const auto& [rank, cell] : ranked) cells.push_back(cell);
  return cells;
}

}  // namespace

Param use_shape_param(bool restarts) {
  return {
      .key = "use_shape",
      .label = "Use the picture",
      .kind = Kind::toggle,
      .initial = true,
      .restarts = restarts,
      .locked = true,
      .help =
          "Whether the particles take the shape of the scene's picture while there is no text."};
}

Param shape_param(bool restarts) {
  return {.key = "shape",
          .label = "Picture",
          .kind = Kind::text,
          .initial = "",
          .limits = {0, max_mask_characters},
          .restarts = restarts,
          .help = "The mask that was made of a picture, with at most 512 by 512 cells."};
}

void add_shape_params(ParamTable& table) {
  add_group(table, "Start from a text or picture",
            {{.key = "shape_text",
              .label = "Text",
              .kind = Kind::text,
              .initial = "",
              .limits = {0, 200},
              .restarts = true,
              .help = "Type anything, and the particles start in its letters."},
             use_shape_param(true)});
  table.push_back(shape_param(true));
}

bool takes_picture(const Params& params) {
  return params.has("shape") && params["shape"].is_text();
}

void check_shape(const Params& params) {
  code_points(std::string(text_or_nothing(params, "shape_text")));
  if (const std::string_view mask = text_or_nothing(params, "shape"); !mask.empty())
    Mask::parse(mask);
}

void give_way_to_layout(const Params& params, std::vector<Change>& changes) {
  if (std::ranges::count(changes, "layout", &Change::key) == 0) return;
  const bool brings_picture = std::ranges::count(changes, "shape", &Change::key) > 0;
  // These go first, so that the user's own values win.
  if (!text_or_nothing(params, "shape_text").empty())
    changes.insert(changes.begin(), {"shape_text", ""});
  if (!text_or_nothing(params, "shape").empty() && !brings_picture)
    changes.insert(changes.begin(), {"use_shape", false});
}

std::optional<Mask> picture_mask(const Params& params) {
  const std::string_view text = text_or_nothing(params, "shape");
  if (text.empty() || !params["use_shape"].flag()) return std::nullopt;
  return Mask::parse(text);
}

std::optional<Mask> start_mask(const Params& params) {
  if (const std::string_view text = text_or_nothing(params, "shape_text"); !text.empty()) {
    if (std::optional<Mask> mask = text_mask(std::string(text))) return mask;
  }
  return picture_mask(params);
}

float cell_size_to_fit(const Mask& mask, const Box& world) {
  return 0.9f * std::min(world.size().x / static_cast<float>(mask.width),
                         world.size().y / static_cast<float>(mask.height));
}

std::vector<std::uint8_t> place_in_mask(World& world, const Mask& mask, Vec3 center,
                                        float cell_size) {
  Particles& particles = world.particles.write();
  const std::vector<std::uint32_t> filled = filled_along_curve(mask);
  const auto columns = static_cast<std::uint32_t>(mask.width);
  const Vec3 half = Vec3{static_cast<float>(mask.width), static_cast<float>(mask.height)} * 0.5f;
  const float half_depth = std::max(half.x, half.y) / 12;
  const Random random = world.random("shape");
  const double first_share = Random(random).unit();
  std::vector<std::uint8_t> colors(particles.size());
  parallel_for(particles.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      // Steps of the golden ratio spread any number of particles more evenly than chance does.
      const double share =
          std::fmod(first_share + static_cast<double>(row) * std::numbers::phi, 1.0);
      const std::uint32_t cell =
          filled[static_cast<std::size_t>(share * static_cast<double>(filled.size()))];
      const std::uint32_t line = cell / columns;
      Random own = random.of(row);
      const Vec3 place{static_cast<float>(cell % columns) + own.unit() - half.x,
                       half.y - static_cast<float>(line) - own.unit(),
                       own.between(-half_depth, half_depth)};
      particles.set_position(row, center + place * cell_size);
      colors[row] = static_cast<std::uint8_t>(mask.cells[cell] - 1);
    }
  });
  return colors;
}

}  // namespace motes
