#include "lar.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "creatures.hpp"
#include "lar3d_law.hpp"
#include "lar_law.hpp"
#include "motes/marks.hpp"
#include "motes/point_grid.hpp"
#include "motes/roles.hpp"
#include "motes/shape.hpp"
#include "motes/space.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes::lar {
namespace {

const char* const stir_turns = "stir_turns";

ModelInfo describe_lar(std::size_t dimensions) {
  std::vector<Tool> tools{repel_tool(), attract_tool(), add_tool(), erase_tool()};
  if (dimensions == 2) tools.push_back(wall_tool());
  return {
      .name = "lar",
      .title = "Attraction-repulsion",
      .summary =
          "Identical particles attract and repel each other, each force with its own range. "
          "Crystals, vortices, labyrinths and liquids come out.",
      .credit = "After \"Localized Attraction-Repulsion\" by bcrespy.",
      .showcase = "coral",
      .dimensions = dimensions,
      .law = dimensions == 3 ? &lar3d_law() : &lar_law(),
      .params = param_table(dimensions),
      .columns = motion_columns(dimensions),
      .tools = tools,
      .measures =
          {mean_speed_measure(),
           {"rotation", "Rotation",
            "Angular momentum about the centroid, as a share of the maximum for the same distances "
            "and speeds: 1 if all circle it one way. It ignores how fast they move, so it "
            "means nothing in a world at rest, and opposite vortices cancel. In 3-D it is that "
            "about z."},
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
          .brush_z = brush.at.z,
          .brush_radius = brush.radius,
          .brush_strength = brush.strength,
          .ray_x = brush.ray.x,
          .ray_y = brush.ray.y,
          .ray_z = brush.ray.z,
          .stir_x = stirrer.x,
          .stir_y = stirrer.y,
          .stir_radius = real("stir_radius"),
          .stir_strength = real("stir_strength")};
}

void take_step(World& world, PassRunner& runner, const std::shared_ptr<const Walls>& walls) {
  const Params& params = world.params;
  const bool has_own_variant_for_swirl = dimensions_in(params) == 2;
  const Pass pass{.variant = has_own_variant_for_swirl && params["swirl"].number() != 0 ? 1 : 0,
                  .constants = pack(constants_of(world)),
                  .links = {{.reach = reach_of(params)}},
                  .lead = params["lead"].real(),
                  .walls = walls};
  if (params["update"].text() == "sequential") {
    run_sequentially(pass, world.particles.write());
  } else {
    runner.run(pass, world.particles);
  }
  turn_stirrer(world);
}

/// New particles appear beside old ones, and on the same side of any wall.
void change_count(World& world, std::size_t count) {
  const float spread = 4 * world.params["particle_radius"].real();
  const std::shared_ptr<const Walls> walls = walls_for_pass(world.params, {});
  const std::size_t first = resize_by_copying(world, count, walls ? 0 : spread);
  Particles& particles = world.particles.write();
  const Random random = world.random("spread");
  for (std::size_t row = first; row < count && walls; ++row) {
    Vec3 way = random.of(particles.ids()[row]).in_disc() * spread;
    Vec3 position = particles.position(row) + way;
    walls->deflect(particles.position(row), position, way);
    particles.set_position(row, position);
  }
}

const std::shared_ptr<const Model>& lar_in(std::size_t dimensions);

class Lar final : public Model, public LarCreatures {
 public:
  explicit Lar(std::size_t dimensions) : Model(describe_lar(dimensions)) {}

  std::shared_ptr<const Model> variant_for(const Params& params) const override {
    return dimensions_in(params) == info().dimensions ? nullptr : lar_in(dimensions_in(params));
  }

  void settle(Params& params, std::uint64_t /*seed*/) const override {
    require_dimensions(info(), params);
    check_shape(params);
  }

  std::vector<Change> complete_edit(const Params& params,
                                    std::vector<Change> changes) const override {
    give_way_to_layout(params, changes);
    return changes;
  }

  void start(World& world) const override {
    world.particles.write().append(count_in(world.params));
    lay_out(world);
  }

  void adapt(World& world, const Params& /*before*/) const override {
    const std::size_t count = count_in(world.params);
    if (count == world.particles.size()) return;
    if (world.particles.size() == 0) {
      start(world);
    } else {
      change_count(world, count);
    }
  }

  Stepper stepper(const Params& params) const override {
    return [walls = walls_for_pass(params, {})](World& world, PassRunner& runner) {
      take_step(world, runner, walls);
    };
  }

  void dab(World& world, const Brush& brush) const override {
    if (brush.tool == "add") {
      // Strength is a length, so this is the same in any units.
      const float radius = std::max(world.params["particle_radius"].real(), 1e-6f);
      const float radii = brush.radius / radius;
      add_particles(world, brush, radii * radii * brush.strength / radius / 80);
    } else if (brush.tool == "erase") {
      erase_particles(world.particles, brush);
    } else if (brush.tool == wall_tool().key) {
      apply_wall_tool(world, brush, {});
    } else {
      push_up_to_walls(world, brush, {});
    }
  }

  std::vector<double> measure(const World& world) const override {
    const Particles& particles = world.particles.read();
    const PointGrid grid(particles, link_distance(world.params));
    const Spacing spacing = grid.spacing();
    return {mean_speed(particles), rotational_order(particles), spacing.variation,
            static_cast<double>(grid.clusters(min_cluster_size).count), spacing.chain_share};
  }

  std::vector<Change> resized(const Params& params, double share) const override {
    // The pull squeezes the middle with the square of the cloud's radius. If every particle feels
    // every other, their repulsion pushes back with the count over the radius.
    const double growth = side_of(share, info().dimensions);
    const double pull =
        params["use_ranges"].flag() ? 1 / (growth * growth) : share / (growth * growth * growth);
    std::vector<Change> changes{
        scaled(params, "count", share), scaled(params, "layout_size", growth),
        scaled(params, "stir_orbit", growth), scaled(params, "center_pull", pull)};
    scale_walls(params, Vec3{1, 1} * static_cast<float>(growth), changes);
    return changes;
  }

  float link_distance(const Params& params) const override {
    return link_radii * params["particle_radius"].real();
  }

  std::vector<Advice> advise(const World& world) const override {
    std::vector<Advice> advice;
    advise_on_walls(world.params, advice);
    return advice;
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
    add_wall_marks(params, drawing);
    return drawing;
  }
};

const std::shared_ptr<const Model>& lar_in(std::size_t dimensions) {
  static const std::array<std::shared_ptr<const Model>, 2> variants{std::make_shared<Lar>(2),
                                                                    std::make_shared<Lar>(3)};
  return variants.at(dimensions - 2);
}

}  // namespace

float reach_of(const Params& params) {
  if (!params["use_ranges"].flag()) return std::numeric_limits<float>::infinity();
  return std::max({params["attraction_range"].real(), params["repulsion_range"].real(),
                   2 * params["particle_radius"].real(), 1e-6f});
}

const Model& model() { return *lar_in(2); }

}  // namespace motes::lar
