#pragma once

#include <optional>

#include "models/crowd/group.hpp"
#include "models/lattice/agents.hpp"

namespace motes::crowd {

/// A stroke with round ends. It blocks the cells whose centers it covers.
struct Wall {
  Vec3 from;
  Vec3 to;
  float width;

  static Wall of(const Value& record);
  Value value() const;
  float distance_to(Vec3 point) const;
};

/// Where one can walk.
class Floor {
 public:
  /// Throws InputError if an entrance, an exit or the top wall does not fit the field.
  explicit Floor(const Params& params);

  const lattice::Field& field() const { return field_; }
  const std::vector<Group>& groups() const { return groups_; }
  int body_size() const { return body_size_; }
  int top_wall() const { return top_wall_; }
  bool is_gate_closed() const { return is_gate_closed_; }
  /// Whether there are walls besides the frame: drawn ones, or those of a plan.
  bool has_inner_walls() const { return drawn_.has_value(); }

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

  /// The open cells on which a body touches one of these boxes, with no wall in between.
  std::vector<lattice::Cell> cells_touching(const std::vector<CellBox>& exits) const;
  /// The cells from which a walker of the group can get out.
  lattice::CellSet cells_leading_out(const Group& group) const;
  /// Throws InputError if walls separate a group's whole entrance from all its ways out.
  void check_ways_out() const;

 private:
  void draw(const Wall& wall, lattice::CellSet& cells) const;
  lattice::CellSet wall_cells() const;
  bool touches(lattice::Cell cell, const CellBox& exit) const;

  lattice::Field field_;
  std::vector<Group> groups_;
  int body_size_;
  int top_wall_;
  bool is_gate_closed_;
  int gate_row_;  ///< Below the field unless it shuts a corridor.
  std::vector<bool> in_corridor_;
  std::optional<lattice::CellSet> drawn_;
};

}  // namespace motes::crowd
