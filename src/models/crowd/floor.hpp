#pragma once

#include <optional>

#include "models/crowd/crowd.hpp"
#include "models/lattice/agents.hpp"

namespace motes::crowd {

/// The columns from `first` to `last`, both included.
struct Span {
  int first = 0;
  int last = 0;

  static Span of(const Value& pair) { return {pair[0].integer(), pair[1].integer()}; }
  Value value() const { return Value::List{first, last}; }
  int width() const { return last - first + 1; }
  bool contains(int column) const { return column >= first && column <= last; }
  bool operator==(const Span&) const = default;
};

struct Group {
  Color color;
  double size;
  Span entrance;
  Span corridor;
  double inflow;  ///< Walkers per second of playback.
  std::uint64_t start;
};

std::vector<Group> groups_in(const Params& params);

/// A stroke with round ends. It blocks the cells whose centers it covers.
struct Wall {
  Vec3 from;
  Vec3 to;
  float width;

  static Wall of(const Value& record);
  Value value() const;
  float distance_to(Vec3 point) const;
};

/// The first row of the top wall, which is three bodies deep.
inline int top_wall_row(const Params& params) {
  return params["world_height"].integer() - 3 * params["body_size"].integer();
}

/// Where one can walk.
class Floor {
 public:
  /// Throws InputError if an entrance, a corridor or the top wall does not fit the field.
  explicit Floor(const Params& params);

  const lattice::Field& field() const { return field_; }
  const std::vector<Group>& groups() const { return groups_; }
  int body_size() const { return body_size_; }
  int top_wall() const { return top_wall_; }
  bool is_gate_closed() const { return gate_row_ >= 0; }
  bool has_drawn_walls() const { return drawn_.has_value(); }

  /// Whether the field's edge or the top wall blocks a cell. Just past a corridor, nothing does.
  bool is_frame(lattice::Cell cell) const {
    if (cell.x < 0 || cell.x >= field_.width || cell.y < 0) return true;
    return cell.y >= top_wall_ && !in_corridor_[static_cast<std::size_t>(cell.x)];
  }
  bool is_wall(lattice::Cell cell) const {
    return is_frame(cell) || (drawn_ && drawn_->contains(cell));
  }
  /// Whether it is neither a wall nor the shut gate.
  bool is_open(lattice::Cell cell) const { return cell.y != gate_row_ && !is_wall(cell); }

  /// Whether a step ends on an open cell and cuts no corner.
  bool allows(lattice::Cell from, lattice::Cell step) const {
    return is_open(from + step) &&
           (step.x == 0 || step.y == 0 ||
            (is_open({from.x + step.x, from.y}) && is_open({from.x, from.y + step.y})));
  }

  /// The result refers to this floor, which must outlive it.
  lattice::Room room() const {
    return {field_, body_size_, [this](lattice::Cell cell) { return is_open(cell); }};
  }

  /// Throws InputError if walls separate a group's whole entrance from its corridor.
  void check_ways_out() const;

 private:
  void draw(const Wall& wall, lattice::CellSet& cells) const;
  lattice::CellSet wall_cells() const;
  lattice::CellSet cells_leading_to(Span corridor) const;

  lattice::Field field_;
  std::vector<Group> groups_;
  int body_size_;
  int top_wall_;
  int gate_row_;  ///< Below the field while the gate is open.
  std::vector<bool> in_corridor_;
  std::optional<lattice::CellSet> drawn_;
};

}  // namespace motes::crowd
