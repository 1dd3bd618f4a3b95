#include "play/inspection.hpp"

#include <algorithm>
#include <array>

#include "core/creatures/body.hpp"
#include "core/creatures/editing.hpp"
#include "cpu/cpu_driver.hpp"
#include "motes/roles.hpp"
#include "motes/walls.hpp"

namespace motes {
namespace {

/// Steps a few of a world's particles by themselves, without walls or friction.
class TrialStep {
 public:
  explicit TrialStep(const Simulation& simulation)
      : world_(simulation.world()),
        params_(world_.params),
        driver_(make_cpu_driver(simulation.model(), Neighbors::automatic,
                                instruction_set(simulation.options().simd))) {
    params_.set(require_creature_host(simulation.model()).undamped(params_));
    if (has_walls(params_)) params_.set("walls", Value::List());
    stepper_ = simulation.model().stepper(params_);
  }

  /// The velocity that the first of these rows has afterward. Its random numbers go by its id and
  /// the step, and so are the same in every trial.
  Vec3 velocity_after(std::span<const std::uint32_t> rows) {
    const Particles& all = world_.particles.read();
    World trial{.params = params_,
                .seed = world_.seed,
                .step = world_.step,
                .particles = ParticleStore(copy_rows(all, rows)),
                .scalars = world_.scalars};
    stepper_(trial, *driver_);
    const Particles& after = trial.particles.read();
    const auto found = std::ranges::find(after.ids(), all.ids()[rows.front()]);
    if (found == after.ids().end()) return {};
    return after.velocity(static_cast<std::size_t>(found - after.ids().begin()));
  }

 private:
  const World& world_;
  Params params_;
  std::unique_ptr<Driver> driver_;
  Stepper stepper_;
};

struct RowAtDistance {
  float distance;
  std::uint32_t row;
};

}  // namespace

float Inspection::Neighbor::pull() const {
  const float distance = length(offset);
  return distance > 0 ? dot(force, offset) / distance : 0;
}

std::optional<Inspection> inspect_particle(const Simulation& simulation, std::uint32_t id) {
  const ModelInfo& info = simulation.model().info();
  const CreatureHost& host = require_creature_host(simulation.model());
  const Params& params = simulation.world().params;
  const Particles& particles = simulation.world().particles.read();
  const auto found = std::ranges::find(particles.ids(), id);
  if (found == particles.ids().end()) return std::nullopt;
  const auto own_row = static_cast<std::uint32_t>(found - particles.ids().begin());
  const auto species_in = [&, column = species_column_of(info)](std::uint32_t row) {
    return column ? static_cast<int>(particles[*column][row]) : 0;
  };

  Inspection result{.id = id,
                    .species = species_in(own_row),
                    .position = particles.position(own_row),
                    .velocity = particles.velocity(own_row),
                    .reach = host.neighbor_reach(params)};
  for (std::size_t c = 0; c < info.columns.size(); ++c)
    result.values.emplace_back(info.columns[c].name, particles[c][own_row]);

  const Domain domain = host.closed_domain(params).value_or(Domain{});
  const auto offset_to = [&](std::uint32_t row) {
    return domain.minimum_image(particles.position(row) - result.position);
  };
  std::vector<RowAtDistance> others;
  for (std::uint32_t row = 0; row < particles.size(); ++row) {
    if (row == own_row) continue;
    others.push_back({length(offset_to(row)), row});
    if (others.back().distance <= result.reach) ++result.neighbor_count;
  }
  const auto kept =
      static_cast<std::ptrdiff_t>(std::min(others.size(), Inspection::max_surrounding));
  std::ranges::partial_sort(others, others.begin() + kept, {}, &RowAtDistance::distance);
  std::vector<std::uint32_t> rows{own_row};
  for (const RowAtDistance& other : std::span(others.begin(), others.begin() + kept))
    rows.push_back(other.row);

  TrialStep trial(simulation);
  const Vec3 alone = trial.velocity_after(std::array{own_row});
  result.without_neighbors = alone - result.velocity;
  result.from_neighbors = trial.velocity_after(rows) - alone;
  for (const std::uint32_t row :
       std::span(rows).subspan(1, std::min(result.neighbor_count, Inspection::max_tried))) {
    result.neighbors.push_back({particles.ids()[row], species_in(row), offset_to(row),
                                trial.velocity_after(std::array{own_row, row}) - alone});
  }
  std::ranges::stable_sort(result.neighbors, std::greater(),
                           [](const Inspection::Neighbor& each) { return length(each.force); });
  return result;
}

}  // namespace motes
