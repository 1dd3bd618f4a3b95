#include <fmt/core.h>

#include "core/text.hpp"
#include "lab/distribution.hpp"
#include "motes/domain.hpp"

namespace motes {
namespace {

/// Follows the particles of the first world that it is given, for as long as each one lives. A path
/// goes on across a periodic edge, provided that it covers less than half the world between two
/// calls.
class MeanSquaredDisplacement final : public Distribution {
 public:
  void follow(const Model& model, const World& world) override {
    if (!origin_step_) return begin(world);
    const Particles& particles = world.particles.read();
    const Domain domain = domain_of(model.draw(world));
    std::size_t alive = 0;
    auto path = paths_.begin();
    for (const std::uint32_t row : particles.rows_by_id()) {
      const std::uint32_t id = particles.ids()[row];
      while (path != paths_.end() && path->id < id) ++path;
      if (path == paths_.end() || path->id != id) continue;
      const Vec3 at = particles.position(row);
      const Vec3 move = domain.minimum_image(at - path->last);
      path->last = at;
      for (std::size_t axis = 0; axis < 3; ++axis) path->displacement[axis] += move[axis];
      paths_[alive++] = *path++;
    }
    paths_.resize(alive);
  }

  void sample(const Model& /*model*/, const World& world) override {
    if (!origin_step_ || paths_.empty()) return;
    const auto elapsed = static_cast<double>(world.step) - static_cast<double>(*origin_step_);
    if (elapsed <= points_.back().x) return;
    double sum = 0;
    for (const Trace& path : paths_) {
      for (const double part : path.displacement) sum += part * part;
    }
    points_.push_back({elapsed, sum / static_cast<double>(paths_.size())});
  }

  Figure figure() const override {
    return {.caption = points_.empty()
                           ? "There were no particles to follow."
                           : fmt::format("From step {}, over the {} particles that have stayed.",
                                         with_commas(origin_step_.value_or(0)),
                                         with_commas(paths_.size())),
            .x = {.key = "steps", .label = "Time (steps)", .whole = true},
            .y = {.key = "msd", .label = "Mean squared displacement (units²)"},
            .series = {{.points = points_}}};
  }

 private:
  struct Trace {
    std::uint32_t id = 0;
    Vec3 last{};
    std::array<double, 3> displacement{};
  };

  /// An empty world, such as a floor that nobody has entered yet, puts the beginning off.
  void begin(const World& world) {
    const Particles& particles = world.particles.read();
    if (particles.size() == 0) return;
    origin_step_ = world.step;
    for (const std::uint32_t row : particles.rows_by_id())
      paths_.push_back({particles.ids()[row], particles.position(row)});
    points_.push_back({0, 0});
  }

  std::optional<std::uint64_t> origin_step_;
  std::vector<Trace> paths_;  ///< In order of their ids.
  std::vector<Figure::Point> points_;
};

}  // namespace

std::unique_ptr<Distribution> make_mean_squared_displacement() {
  return std::make_unique<MeanSquaredDisplacement>();
}

}  // namespace motes
