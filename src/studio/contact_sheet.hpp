#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"

namespace motes {

/// A table of pictures with labels along its edges.
struct ContactSheet {
  struct Cell {
    Image picture;  ///< Square, or empty.
    std::optional<double> value;
  };

  std::string title;
  std::string measure;  ///< What the cells' values are.
  std::string across;   ///< What the columns' labels are values of.
  std::string up;       ///< What the rows' labels are values of.
  std::vector<std::string> columns;
  std::vector<std::string> rows;  ///< From the bottom, as on a plot.
  std::function<Cell(std::size_t column, std::size_t row)> cell;
};

inline constexpr int sheet_picture_side = 240;

/// Under each picture is its value on a bar, whose color runs from the least value to the greatest.
/// The image is empty if there are too many cells to fit.
Image draw_contact_sheet(const ContactSheet& plan);

}  // namespace motes
