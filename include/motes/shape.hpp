#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "motes/model.hpp"

/// A start in the shape of a picture or a text.
namespace motes {

/// Square cells, of which some are filled with one of a few colors.
struct Mask {
  static constexpr int max_side = 512;           ///< In cells.
  static constexpr std::size_t max_colors = 16;  ///< Each has a letter from a to p.

  int width = 0;                      ///< In cells.
  int height = 0;                     ///< In cells.
  std::vector<Color> colors{};        ///< There is at least one.
  std::vector<std::uint8_t> cells{};  ///< By rows from the top: 0 if empty, else 1 + its color.

  /// From the parameter `shape`, such as "3x2 #FF0000 #0000FF 2a.3b": the size, the colors, and the
  /// cells as runs of a letter or of `.` for empty. Throws InputError with the cause.
  static Mask parse(std::string_view text);
  /// As that parameter holds it.
  std::string text() const;

  /// The indices of the filled cells.
  std::vector<std::uint32_t> filled() const;
};

/// Declares `shape_text`, `use_shape` and `shape`, which restart the scene.
void add_shape_params(ParamTable& table);
/// `use_shape` alone, for a model that has a text of its own.
Param use_shape_param(bool restarts);
/// `shape` alone. It belongs in no group, since it has no widget.
Param shape_param(bool restarts);
/// Whether the model has declared them.
bool takes_picture(const Params& params);
/// For `Model::settle`: throws InputError unless the mask and the text can be read.
void check_shape(const Params& params);
/// For `Model::complete_edit`: a new `layout` takes the place of the text or the picture.
void give_way_to_layout(const Params& params, std::vector<Change>& changes);

/// The mask in `shape`, if there is one and it is in use.
std::optional<Mask> picture_mask(const Params& params);
/// That of `shape_text` if it has any ink, and otherwise `picture_mask`.
std::optional<Mask> start_mask(const Params& params);

/// The side of a cell at which the mask fills a world's box but for a margin, in world units.
float cell_size_to_fit(const Mask& mask, const Box& world);
/// Spreads the particles evenly over the filled cells, in 3-D as a thin slab. Returns the index of
/// the color under each row.
std::vector<std::uint8_t> place_in_mask(World& world, const Mask& mask, Vec3 center,
                                        float cell_size);

}  // namespace motes
