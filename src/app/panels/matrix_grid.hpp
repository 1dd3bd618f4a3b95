#pragma once

#include <optional>
#include <span>

#include "app/ui/widgets.hpp"
#include "motes/matrix.hpp"

namespace motes {

/// One cell of a matrix, or a whole row or column, or everything.
struct MatrixPart {
  std::optional<std::size_t> row;
  std::optional<std::size_t> column;

  bool holds(std::size_t i, std::size_t j) const {
    return row.value_or(i) == i && column.value_or(j) == j;
  }
  bool operator==(const MatrixPart&) const = default;
};

/// A matrix as colored cells between swatches of its species. Cells and swatches can be dragged.
/// The wheel edits one that was just clicked, or any with Ctrl. A matrix too large for the room is
/// seen through a window that slides over it.
class MatrixGrid {
 public:
  /// Returns whether the matrix was changed.
  bool edit(Matrix& matrix, std::span<const Color> species, Range range, float side);

  MatrixPart selected{0, 0};
  std::optional<MatrixPart> hovered;

 private:
  struct Layout;

  void paint(const Matrix& matrix, std::span<const Color> species, Range range,
             const Layout& layout) const;
  void scroll(std::size_t hidden, float width);

  std::size_t first_row_ = 0;
  std::size_t first_column_ = 0;
  std::optional<Matrix> grabbed_;  ///< As it was when the drag began.
  bool clicked_ = false;  ///< The pointer has stayed on the selection since it was clicked.
};

/// Green for a pull and red for a push, or plain blue for a range with no negative values.
ImU32 matrix_tint(double value, Range range);

}  // namespace motes
