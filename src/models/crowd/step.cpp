#include "models/crowd/arrivals.hpp"
#include "models/crowd/flow_line.hpp"
#include "models/crowd/progress.hpp"
#include "models/crowd/right_of_way.hpp"
#include "models/crowd/tally.hpp"
#include "motes/cancel.hpp"
#include "motes/parallel.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

constexpr int entry_tries = 4;
constexpr std::size_t walkers_per_task = 1024;

class CrowdStepper {
 public:
  explicit CrowdStepper(const Params& params)
      : rules_(params),
        right_of_way_(rules_),
        line_(FlowLine::in(params)),
        body_(lattice::Stencil::disc(rules_.floor().body_size())),
        body_without_center_(body_.without({})),
        centers_(rules_.floor().field()),
        claims_(rules_.floor().field()) {
    for (const Group& group : rules_.floor().groups())
      entry_rows_ = std::max(entry_rows_, group.entry().y.last + rules_.floor().body_size());
  }

  void step(World& world) {
    Particles& walkers = world.particles.write();
    tally::note_for_rate(world, tally::left);
    tally::note_occupancy(world);
    progress::watch(world, rules_);
    propose(world);
    resolve_conflicts(find_conflicts(world), world);
    apply_proposals(walkers);
    if (line_) line_->count_crossings(world);
    world.scalars[tally::left] += static_cast<double>(remove_exiting(world));
    admit_entering(world);
  }

 private:
  /// A proposal that is too near to another one.
  struct Conflict {
    std::uint64_t rank;
    std::size_t row;

    bool operator<(const Conflict& other) const { return rank < other.rank; }
  };

  void propose(World& world) {
    const Particles& walkers = world.particles.read();
    centers_.clear();
    for (std::size_t row = 0; row < walkers.size(); ++row)
      centers_.insert(lattice::cell_of(walkers, row));
    proposals_.resize(walkers.size());
    const std::uint64_t period = world.step / static_cast<std::uint64_t>(rules_.steady_steps());
    const StepContext context{walkers, centers_, world.brush, world.random("walk"),
                              Random(world.seed, "steady", period)};
    parallel_for(walkers.size(), walkers_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row)
        proposals_[row] = rules_.propose(context, row);
    });
    if (!rules_.unjams()) return;
    right_of_way_.enforce(context, proposals_);
    progress::squeeze_past_if_locked(world, rules_, context, proposals_);
  }

  /// Every proposal is clear of the old positions, so only those near each other can be in
  /// conflict.
  std::vector<Conflict> find_conflicts(const World& world) {
    claims_.clear();
    lattice::CellSet& claimed_twice = centers_;  // Those are no longer needed.
    claimed_twice.clear();
    for (const Proposal& proposal : proposals_) {
      if (!proposal.moves) continue;
      if (claims_.contains(proposal.cell)) claimed_twice.insert(proposal.cell);
      claims_.insert(proposal.cell);
    }
    const auto ids = world.particles.read().ids();
    const Random ranks = world.random("rank");
    std::vector<std::vector<Conflict>> found(proposals_.size() / walkers_per_task + 1);
    parallel_each(found.size(), [&](std::size_t task) {
      const std::size_t end = std::min(proposals_.size(), (task + 1) * walkers_per_task);
      for (std::size_t row = task * walkers_per_task; row < end; ++row) {
        const Cell cell = proposals_[row].cell;
        // No two ranks tie: the hash is one to one in the id.
        if (proposals_[row].moves &&
            (body_without_center_.meets(claims_, cell) || claimed_twice.contains(cell)))
          found[task].push_back({ranks.of(ids[row]).bits(), row});
      }
    });
    std::vector<Conflict> conflicts;
    for (const auto& part : found) conflicts.insert(conflicts.end(), part.begin(), part.end());
    return conflicts;
  }

  void resolve_conflicts(std::vector<Conflict> conflicts, const World& world) {
    const Particles& walkers = world.particles.read();
    std::sort(conflicts.begin(), conflicts.end());
    for (const Conflict& conflict : conflicts) claims_.erase(proposals_[conflict.row].cell);
    const Random friction = world.random("friction");
    for (const Conflict& conflict : conflicts) {
      if (conflict.row % lattice::agents_between_checks == 0) throw_if_canceled();
      Proposal& proposal = proposals_[conflict.row];
      const bool wins = !body_.meets(claims_, proposal.cell);
      // A winner that friction stops still keeps the others out.
      if (wins) claims_.insert(proposal.cell);
      const bool is_stopped =
          rules_.has_friction() &&
          friction.of(walkers.ids()[conflict.row]).unit() < MeasuredPace::friction;
      if (wins && !is_stopped) continue;
      proposal.cell = lattice::cell_of(walkers, conflict.row);
      proposal.state = State::evading;
    }
  }

  void apply_proposals(Particles& walkers) const {
    parallel_for(walkers.size(), 4 * walkers_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        const Proposal& proposal = proposals_[row];
        walkers.set_velocity(row, center_of(proposal.cell) - walkers.position(row));
        walkers.set_position(row, center_of(proposal.cell));
        walkers[columns::state][row] = static_cast<float>(proposal.state);
        walkers[columns::heading][row] = proposal.heading;
        walkers[columns::wait][row] = static_cast<float>(proposal.wait);
        walkers[columns::retreat][row] = proposal.retreat;
      }
    });
  }

  /// Removes the walkers who have left, and notes who may stand in an entrance for
  /// `admit_entering`.
  std::size_t remove_exiting(World& world) {
    Particles& walkers = world.particles.write();
    centers_.clear();
    const std::size_t before = walkers.size();
    std::size_t count = before;
    for (std::size_t row = before; row-- > 0;) {
      const Cell cell = proposals_[row].cell;
      const std::size_t group = group_of(walkers, row);
      if (!rules_.has_left(group, cell)) {
        if (cell.y < entry_rows_) centers_.insert(cell);
        continue;
      }
      progress::forget(world, rules_.first_leaving_like(group));
      --count;
      walkers.ids()[row] = walkers.ids()[count];
      for (std::size_t c = 0; c < walkers.column_count(); ++c) walkers[c][row] = walkers[c][count];
    }
    walkers.resize(count);
    return before - count;
  }

  void admit_entering(World& world) {
    const std::vector<Group>& groups = rules_.floor().groups();
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const Group& group = groups[index];
      if (world.step < group.start) continue;
      double& credit = world.scalars[tally::credit(index)];
      const double admitted = world.scalar(tally::admitted(index));
      credit =
          std::min(credit + group.inflow, std::max(0.0, group.size - admitted) * steps_per_second);
      // At most one walker per cell can enter, however long the queue outside.
      const auto due = static_cast<int>(std::min(credit / steps_per_second, group.entry().area()));
      Random random = world.random("enter").of(index);
      for (int i = 0; i < due && world.particles.size() < max_particles; ++i) {
        throw_if_canceled();
        if (try_to_enter(world, index, random)) credit -= steps_per_second;
      }
    }
  }

  bool try_to_enter(World& world, std::size_t group, Random& random) {
    const CellBox entry = rules_.floor().groups()[group].entry();
    for (int tries = 0; tries < entry_tries; ++tries) {
      const Cell cell = entry.random_cell(random);
      if (!rules_.floor().is_open(cell) || !rules_.leads_out(group, cell) ||
          body_.meets(centers_, cell) || is_under(world.brush, cell))
        continue;
      centers_.insert(cell);
      add_walker(world, group, cell, random);
      return true;
    }
    return false;
  }

  Rules rules_;
  RightOfWay right_of_way_;
  std::optional<FlowLine> line_;
  int entry_rows_ = 0;  ///< Only a walker in so many lowest rows can block an entrance.
  lattice::Stencil body_;
  lattice::Stencil body_without_center_;
  // Both are filled anew in each step, so an edit between steps cannot leave them stale.
  lattice::CellSet centers_;
  lattice::CellSet claims_;
  std::vector<Proposal> proposals_;
};

}  // namespace

Stepper make_stepper(const Params& params) {
  return [stepper = std::make_shared<CrowdStepper>(params)](World& world, PassRunner&) {
    stepper->step(world);
  };
}

}  // namespace motes::crowd
