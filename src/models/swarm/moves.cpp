#include "models/swarm/moves.hpp"

#include "models/lattice/agents.hpp"
#include "motes/cancel.hpp"
#include "motes/parallel.hpp"

namespace motes::swarm {

using lattice::Cell;
using lattice::Direction;

namespace {

/// A boid hurries away from one that is closer than this.
constexpr int alarm_distance = 3;
/// The bins hold the places at the start of the step, and a boid may have moved twice since.
constexpr int search_steps = separation_steps + 2;
constexpr lattice::Area search_area{{-search_steps, -search_steps}, {search_steps, search_steps}};
/// Boids that start farther apart than this never see each other, though one moves twice and the
/// other looks again after its first move.
constexpr int close_steps = separation_steps + 3;

/// A strip is at least 2 to this power of cells high, so that few of its boids are near an edge.
constexpr int min_strip_shift = 7;
constexpr std::size_t min_boids_per_strip = 2048;

}  // namespace

/// The boids within two steps of a cell, as the bits of a square of 5 x 5.
class Moves::CloseCells {
 public:
  void add(Cell offset) { bits_ |= steps_across(offset) <= 2 ? bit_of(offset) : 0; }
  bool empty() const { return bits_ == 0; }
  bool has(Cell offset) const { return (bits_ & bit_of(offset)) != 0; }
  bool has_any_beside(Cell offset) const {
    return std::any_of(lattice::steps.begin(), lattice::steps.end(),
                       [&](Cell step) { return has(offset + step); });
  }

 private:
  static unsigned bit_of(Cell offset) { return 1U << ((5 * offset.y + offset.x + 12) & 31); }

  unsigned bits_ = 0;
};

void Moves::make(const World& world, const lattice::Neighborhood& neighborhood,
                 std::span<Boid> boids, std::span<const std::uint32_t> slots) {
  neighborhood_ = &neighborhood;
  boids_ = boids;
  field_ = field_of(world.params);
  repeller_ = world.brush && world.brush->tool == "repel" ? world.brush : std::nullopt;
  variable_speed_ = world.params["variable_speed"].flag();
  separation_distance_ = world.params["separation_distance"].integer();
  sight_steps_ = std::max(separation_distance_, 2);
  ties_ = world.random("ties");
  is_dense_ = Occupants::suits(field_, boids.size());
  if (is_dense_) occupants_.index(neighborhood, field_);

  turns_.assign(slots.begin(), slots.end());
  shuffle_turns(world.random("turns"));
  if (const int shift = strip_shift(); !is_dense_ && field_.height > 1 << shift) move_strips(shift);
  move_in_turn();
}

void Moves::shuffle_turns(Random random) {
  for (std::size_t left = turns_.size(); left > 1; --left) {
    if (left % lattice::agents_between_checks == 0) throw_if_canceled();
    const auto drawn = static_cast<std::size_t>(random.below(static_cast<int>(left)));
    std::swap(turns_[left - 1], turns_[drawn]);
  }
}

/// A strip is made of whole rows of bins, so that a search within it touches no other's boids.
int Moves::strip_shift() const {
  const auto max_strips = static_cast<int>(boids_.size() / min_boids_per_strip);
  int shift = std::max(min_strip_shift, neighborhood_->row_shift());
  while ((field_.height - 1) >> shift > max_strips) ++shift;
  return shift;
}

/// Leaves the postponed boids in `turns_`.
void Moves::move_strips(int shift) {
  std::vector<std::vector<std::uint32_t>> postponed(
      static_cast<std::size_t>((field_.height - 1) >> shift) + 1);
  turns_by_strip_.sort(
      turns_.size(), postponed.size(),
      [&](std::size_t begin, std::size_t end, std::uint32_t* strips) {
        for (std::size_t turn = begin; turn < end; ++turn)
          strips[turn] = static_cast<std::uint32_t>(neighborhood_->cell(turns_[turn]).y >> shift);
      },
      [](std::size_t /*begin*/, std::size_t /*end*/) {});
  parallel_each(postponed.size(), [&](std::size_t strip) {
    const auto starts = turns_by_strip_.starts();
    const auto turns =
        turns_by_strip_.order().subspan(starts[strip], starts[strip + 1] - starts[strip]);
    const int low = static_cast<int>(strip) << shift;
    postponed[strip] = move_strip(turns, low, std::min(field_.height, low + (1 << shift)) - 1);
  });

  std::vector<std::uint32_t> left;
  for (const auto& turns : postponed) left.insert(left.end(), turns.begin(), turns.end());
  std::sort(left.begin(), left.end());
  for (std::uint32_t& turn : left) turn = turns_[turn];
  turns_.assign(left.begin(), left.end());
}

/// Moves the boids whose y is from `low` to `high`, and returns the turns of those it postponed.
std::vector<std::uint32_t> Moves::move_strip(std::span<const std::uint32_t> turns, int low,
                                             int high) {
  std::vector<std::uint32_t> postponed;
  // From `clear_low` to `clear_high` no postponed boid is close, which spares most boids a search.
  int clear_low = low + close_steps;
  int clear_high = high - close_steps;
  std::vector<std::uint32_t> slots(turns.size());
  for (std::size_t i = 0; i < turns.size(); ++i) slots[i] = turns_[turns[i]];
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (i % lattice::agents_between_checks == 0) throw_if_canceled();
    if (i + 8 < slots.size()) __builtin_prefetch(&boids_[slots[i + 8]]);
    Boid& boid = boids_[slots[i]];
    const int y = boid.at.y;
    const bool is_clear = y >= clear_low && y <= clear_high;
    const bool is_near_edge = y < low + close_steps || y > high - close_steps;
    if (is_clear || !(is_near_edge || is_close_to_postponed(boid.at))) {
      take_turn(slots[i]);
      continue;
    }
    boid.postponed = true;
    postponed.push_back(turns[i]);
    if (y - low < high - y) {
      clear_low = std::max(clear_low, y + close_steps + 1);
    } else {
      clear_high = std::min(clear_high, y - close_steps - 1);
    }
  }
  return postponed;
}

bool Moves::is_close_to_postponed(Cell at) const {
  constexpr lattice::Area close_area{{-close_steps, -close_steps}, {close_steps, close_steps}};
  bool is_close = false;
  neighborhood_->for_each_run(at, close_area, [&](std::uint32_t begin, std::uint32_t end, Cell) {
    for (const Boid& other : boids_.subspan(begin, end - begin))
      is_close |= other.postponed && steps_across(field_.offset(at, other.at)) <= close_steps;
  });
  return is_close;
}

void Moves::move_in_turn() {
  for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
    if (turn % lattice::agents_between_checks == 0) throw_if_canceled();
    // The turns jump all over memory, so what the next ones read is fetched ahead.
    if (turn + 8 < turns_.size()) {
      __builtin_prefetch(&boids_[turns_[turn + 8]]);
      if (is_dense_) occupants_.prefetch(boids_[turns_[turn + 4]].at);
    }
    take_turn(turns_[turn]);
  }
}

void Moves::take_turn(std::uint32_t slot) {
  Boid& boid = boids_[slot];
  Random random = ties_.of(neighborhood_->id(slot));
  const bool alarmed = move(slot, random) < alarm_distance * alarm_distance;
  if (!variable_speed_) return;
  // Otherwise a lone boid would turn from the edge and back again in each step, forever.
  if (boid.rule == Rule::boundary && boid.steering.reason == Rule::persistence)
    boid.steering.direction = boid.heading;
  boid.hurried = alarmed || boid.steering.has_free_sight;
  if (boid.hurried || boid.steering.group_hurried) move(slot, random);
}

/// Calls `visit(slot, offset)` for boids within `sight_steps_`: at least for the nearest, and
/// for all within two steps.
template <class Visit>
void Moves::for_each_close_to(std::uint32_t slot, const Visit& visit) const {
  const Cell at = boids_[slot].at;
  if (is_dense_) return occupants_.for_each_closest(at, sight_steps_, visit);
  neighborhood_->for_each_run(at, search_area, [&](std::uint32_t begin, std::uint32_t end, Cell) {
    for (std::uint32_t other = begin; other < end; ++other) {
      const Cell offset = field_.offset(at, boids_[other].at);
      // One test, since a branch on meeting itself could not be predicted.
      const int steps = steps_across(offset) + (other == slot ? separation_steps + 1 : 0);
      if (steps <= sight_steps_) visit(other, offset);
    }
  });
}

/// One move against the others' live positions. Returns the squared distance of the boid that it
/// separated from, or a large number.
int Moves::move(std::uint32_t slot, Random& random) {
  Boid& boid = boids_[slot];
  CloseCells close_cells;
  std::uint64_t nearest_rank = std::numeric_limits<std::int64_t>::max();
  std::uint32_t nearest = slot;
  for_each_close_to(slot, [&](std::uint32_t other, Cell offset) {
    close_cells.add(offset);
    if (steps_across(offset) > separation_distance_) return;
    if (static_cast<std::uint64_t>(length2(offset)) > nearest_rank >> 32U) return;
    const auto rank = static_cast<std::uint64_t>(length2(offset)) << 32U | neighborhood_->id(other);
    if (rank < nearest_rank) nearest = other;
    nearest_rank = std::min(rank, nearest_rank);
  });

  const Decision decision = decide(field_, situation_of(slot, nearest, close_cells), boid.steering);
  boid.rule = decision.rule;
  if (decision.directions.empty()) {
    boid.collided = true;
  } else {
    boid.heading = static_cast<std::uint8_t>(decision.directions.any(random));
    const Cell to = field_.wrapped(boid.at + lattice::step_of(boid.heading));
    if (is_dense_) occupants_.move(boid.at, to);
    boid.at = to;
    boid.collided =
        !close_cells.empty() && close_cells.has_any_beside(lattice::step_of(boid.heading));
  }
  return static_cast<int>(nearest_rank >> 32U);
}

Situation Moves::situation_of(std::uint32_t slot, std::uint32_t nearest,
                              CloseCells close_cells) const {
  const Cell at = boids_[slot].at;
  Situation situation{.at = at};
  if (close_cells.empty() && field_.contains(at - Cell{1, 1}) && field_.contains(at + Cell{1, 1})) {
    situation.free = DirectionSet::all();
  } else {
    for (Direction way = 0; way < lattice::directions; ++way) {
      const Cell step = lattice::step_of(way);
      if (!close_cells.has(step) && (field_.wraps || field_.contains(at + step)))
        situation.free.add(way);
    }
  }
  if (const Boid& other = boids_[nearest]; nearest != slot)
    situation.too_near = field_.offset(at, other.at) + lattice::step_of(other.heading);
  if (repeller_) {
    const Vec3 offset = repeller_->at - center_of(at);
    if (length(offset) < repeller_->radius) situation.pointer = offset;
  }
  return situation;
}

}  // namespace motes::swarm
