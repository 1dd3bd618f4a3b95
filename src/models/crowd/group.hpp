#pragma once

#include <optional>

#include "models/crowd/crowd.hpp"

namespace motes::crowd {

inline constexpr std::size_t max_exits = 64;

/// The columns or rows from `first` to `last`, both included.
struct Span {
  int first = 0;
  int last = 0;

  static Span of(const Value& pair) { return {pair[0].integer(), pair[1].integer()}; }
  Value value() const { return Value::List{first, last}; }
  int width() const { return last - first + 1; }
  bool contains(int column) const { return column >= first && column <= last; }
  /// Whether it runs forward, within the numbers from 0 to `size - 1`.
  bool fits(int size) const { return first >= 0 && first <= last && last < size; }
  bool operator==(const Span&) const = default;
};

/// A rectangle of cells. Its value is [x0, y0, x1, y1].
struct CellBox {
  Span x;
  Span y;

  static CellBox at(lattice::Cell cell) { return {{cell.x, cell.x}, {cell.y, cell.y}}; }
  static CellBox of(const Value& box) {
    return {{box[0].integer(), box[2].integer()}, {box[1].integer(), box[3].integer()}};
  }
  Value value() const { return Value::List{x.first, y.first, x.last, y.last}; }
  bool operator==(const CellBox&) const = default;

  double area() const { return static_cast<double>(x.width()) * y.width(); }
  bool contains(lattice::Cell cell) const { return x.contains(cell.x) && y.contains(cell.y); }
  lattice::Cell nearest_to(lattice::Cell cell) const {
    return {std::clamp(cell.x, x.first, x.last), std::clamp(cell.y, y.first, y.last)};
  }
  CellBox including(lattice::Cell cell) const {
    return {{std::min(x.first, cell.x), std::max(x.last, cell.x)},
            {std::min(y.first, cell.y), std::max(y.last, cell.y)}};
  }
  CellBox grown(int cells) const {
    return {{x.first - cells, x.last + cells}, {y.first - cells, y.last + cells}};
  }
  lattice::Cell random_cell(Random& random) const {
    const int column = x.first + random.below(x.width());
    // A single row draws no second number, as an entrance in the bottom row never has.
    return {column, y.first + (y.width() > 1 ? random.below(y.width()) : 0)};
  }
  /// Along the outer sides of its cells.
  Box bounds() const {
    constexpr Vec3 half{0.5f, 0.5f};
    return {lattice::center_of({x.first, y.first}) - half,
            lattice::center_of({x.last, y.last}) + half};
  }

  template <class Visit>
  void for_each_cell(const Visit& visit) const {
    for (int row = y.first; row <= y.last; ++row) {
      throw_if_canceled();
      for (int column = x.first; column <= x.last; ++column) visit(lattice::Cell{column, row});
    }
  }
};

Value value_of(const std::vector<CellBox>& boxes);

struct Group {
  Color color;
  double size;
  Span entrance;  ///< Not used if there is a `from`.
  Span corridor;  ///< As wide as `door_width` makes it. Not used if there is a `to`.
  double inflow;  ///< Walkers per second of playback.
  std::uint64_t start;
  std::optional<CellBox> from;
  std::vector<CellBox> to;
  std::size_t placed;

  /// Where its walkers come in.
  CellBox entry() const { return from.value_or(CellBox{entrance, {}}); }
  bool has_corridor() const { return to.empty(); }
  bool has_boxes() const { return from || !to.empty(); }
  bool leaves_like(const Group& other) const {
    return to == other.to && (!has_corridor() || corridor == other.corridor);
  }
};

/// Throws InputError if a `from` is no box, or `door_width` does not fit the field.
std::vector<Group> groups_in(const Params& params);
/// Throws InputError if anything of a group does not fit the field.
void check_groups(const std::vector<Group>& groups, const Params& params);

/// The first row of the top wall, which is three bodies deep. It stands only if a group has a
/// corridor; otherwise this is the row past the field.
int top_wall_row(const Params& params);

}  // namespace motes::crowd
