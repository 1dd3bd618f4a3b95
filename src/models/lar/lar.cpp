#include "lar.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "lar_law.hpp"
#include "motes/marks.hpp"
#include "motes/parallel.hpp"
#include "motes/point_grid.hpp"
#include "motes/roles.hpp"
#include "motes/tools.hpp"

namespace motes::lar {
namespace {

const char* const stir_turns = "stir_turns";

ModelInfo describe_lar() {
  return {
      .name = "lar",
      .title = "Attraction-repulsion",
      .summary =
          "Identical particles attract and repel each other, each force with its own range. "
          "Crystals, vortices, labyrinths and liquids come out.",
      .credit = "After \"Localized Attraction-Repulsion\" by bcrespy.",
      .showcase = "coral",
      .law = &lar_law(),
      .params = param_table(),
      .columns = {{"x"}, {"y"}, {"vx"}, {"vy"}},
      .tools = {repel_tool(), attract_tool(), add_tool(), erase_tool()},
      .measures =
          {mean_speed_measure(),
           {"rotation", "Rotation",
            "Angular momentum about the centroid, as a share of the maximum for the same distances "
            "and speeds: 1 if all circle it one way. It ignores how fast they move, so it "
            "means nothing in a world at rest, and opposite vortices cancel."},
           {"spacing_cv", "Uneven spacing",
            "The standard deviation of the distance to the nearest neighbor, divided by its mean: "
            "0 in a perfect lattice, and about 0.52 for random points. A few strays can dominate "
            "it."},
           {"clusters", "Clusters",
            "The number of connected groups of 4 or more, where particles within 2.6 particle "
            "radii are linked. It goes by distance alone: a random gas has chance clusters, and a "
            "dense one is a single cluster."},
           {"chain", "Share in chains",
            "The share of particles that have exactly two others within 2.6 particle radii, more "
            "than 120 degrees apart. Stripes that are thicker than one particle do not count."}},
      .all_pairs_if = Condition{"use_ranges", false},
      .scalars = {{{.key = stir_turns, .limits = {0, 1}}}}};
}

/// A position in the start shape, of side or diameter 1.
Vec3 start_position(const std::string& layout, Random random, std::size_t index,
                    std::size_t count) {
  if (layout == "disc") return random.in_disc() * 0.5f;
  if (layout == "ring") {
    const float radius = random.between(0.4f, 0.5f);
    return on_circle(random.unit()) * radius;
  }
  if (layout == "grid") {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const std::size_t row = index / side;
    const Vec3 cell{static_cast<float>(index % side) + 0.5f, static_cast<float>(row) + 0.5f};
    return cell * (1 / static_cast<float>(side)) - Vec3{0.5f, 0.5f};
  }
  return {random.between(-0.5f, 0.5f), random.between(-0.5f, 0.5f)};
}

Vec3 stirrer_position(const World& world) {
  return on_circle(world.scalar(stir_turns)) * world.params["stir_orbit"].real();
}

/// The angle is kept and not derived from the step, so that moving a slider causes no jump.
void turn_stirrer(World& world) {
  const double circumference = 2 * std::numbers::pi * world.params["stir_orbit"].number();
  if (circumference < 1e-9) return;
  double& turns = world.scalars[stir_turns];
  turns += world.params["stir_speed"].number() / circumference;
  turns -= std::floor(turns);
}

LarLaw<>::Constants constants_of(const World& world) {
  const auto real = [&](std::string_view key) { return world.params[key].real(); };
  // Capped below infinity, which the squared distance of a far outlier can reach.
  const auto square = [](float length) { return std::min(length * length, 1e36f); };
  const float reach = reach_of(world.params);
  const bool uses_ranges = world.params["use_ranges"].flag();
  const Brush brush = force_of(world.brush);
  const Vec3 stirrer = stirrer_position(world);
  return {.attraction = real("attraction"),
          .attraction_range2 = square(uses_ranges ? real("attraction_range") : reach),
          .repulsion = real("repulsion"),
          .repulsion_range2 = square(uses_ranges ? real("repulsion_range") : reach),
          // The original pushes both particles from both sides.
          .collision = real("collision") + real("collision_response"),
          .diameter = 2 * real("particle_radius"),
          .swirl = real("swirl"),
          // Any closer, and 1 / r^3 would overflow.
          .min_distance2 = square(std::max(real("min_distance"), 1e-8f)),
          .reach2 = square(reach),
          .center_pull = real("center_pull"),
          .friction_decay = real("friction_decay"),
          .max_speed = real("max_speed"),
          .brush_x = brush.at.x,
          .brush_y = brush.at.y,
          .brush_radius = brush.radius,
          .brush_strength = brush.strength,
          .stir_x = stirrer.x,
          .stir_y = stirrer.y,
          .stir_radius = real("stir_radius"),
          .stir_strength = real("stir_strength")};
}

void take_step(World& world, PassRunner& runner) {
  runner.run({.variant = world.params["swirl"].number() == 0 ? 0 : 1,
              .constants = pack(constants_of(world)),
              .links = {{.reach = reach_of(world.params)}},
              .lead = world.params["lead"].real()},
             world.particles);
  turn_stirrer(world);
}

class Lar final : public Model {
 public:
  Lar() : Model(describe_lar()) {}

  void start(World& world) const override {
    Particles& particles = world.particles.write();
    particles.append(count_in(world.params));
    const std::string& layout = world.params["layout"].text();
    const float size = world.params["layout_size"].real();
    const Random random = world.random("layout");
    parallel_for(particles.size(), 4096, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        particles.set_position(i, start_position(layout, random.of(i), i, particles.size()) * size);
      }
    });
  }

  void adapt(World& world, const Params& /*before*/) const override {
    const std::size_t count = count_in(world.params);
    if (count == world.particles.size()) return;
    if (world.particles.size() == 0) {
      start(world);
    } else {
      resize_by_copying(world, count, 4 * world.params["particle_radius"].real());
    }
  }

  Stepper stepper(const Params& /*params*/) const override { return take_step; }

  void dab(World& world, const Brush& brush) const override {
    if (brush.tool == "add") {
      // Strength is a length, so this is the same in any units.
      const float radius = std::max(world.params["particle_radius"].real(), 1e-6f);
      const float radii = brush.radius / radius;
      add_particles(world, brush, radii * radii * brush.strength / radius / 80);
    } else if (brush.tool == "erase") {
      erase_particles(world.particles, brush);
    } else {
      push_particles(world.particles, brush);
    }
  }

  std::vector<double> measure(const World& world) const override {
    const Particles& particles = world.particles.read();
    const float link = link_radii * world.params["particle_radius"].real();
    const PointGrid grid(particles, link);
    const Spacing spacing = grid.spacing();
    return {mean_speed(particles), rotational_order(particles), spacing.variation,
            static_cast<double>(grid.clusters(min_cluster_size).count), spacing.chain_share};
  }

  std::vector<Change> resized(const Params& params, double share) const override {
    // The pull squeezes the middle in proportion to the cloud's area, or to its radius if every
    // particle feels every other.
    const double pull = params["use_ranges"].flag() ? 1 / share : 1 / std::sqrt(share);
    return {scaled(params, "count", share), scaled(params, "layout_size", std::sqrt(share)),
            scaled(params, "stir_orbit", std::sqrt(share)), scaled(params, "center_pull", pull)};
  }

  Fate judge(const World& world) const override { return fate_of(world); }

  Drawing draw(const World& world) const override {
    const Params& params = world.params;
    Drawing drawing{
        .sprites = {
            .radius = params["particle_radius"].real() * params["view.size"].real(),
            .range = {0, params["view.full_speed"].number()},
            .palette = {color_of(params["view.rest_color"]), color_of(params["view.fast_color"])}}};
    if (params["view.arrows"].flag()) add_force_arrows(world, drawing);
    if (params["stir_strength"].number() != 0) {
      drawing.below.push_back(
          ring_mark(stirrer_position(world), params["stir_radius"].real(), {255, 255, 255, 40}));
    }
    return drawing;
  }
};

}  // namespace

float reach_of(const Params& params) {
  if (!params["use_ranges"].flag()) return std::numeric_limits<float>::infinity();
  return std::max({params["attraction_range"].real(), params["repulsion_range"].real(),
                   2 * params["particle_radius"].real(), 1e-6f});
}

const Model& model() {
  static const Lar lar;
  return lar;
}

}  // namespace motes::lar
