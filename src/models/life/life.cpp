#include "models/life/life.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "life3d_law.hpp"
#include "life_law.hpp"
#include "models/life/creatures.hpp"
#include "models/life/formula.hpp"
#include "motes/marks.hpp"
#include "motes/parallel.hpp"
#include "motes/point_grid.hpp"
#include "motes/roles.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes::life {
namespace {

/// A body is this many particles or more, linked within this share of the radius.
constexpr std::size_t min_body_size = 20;
constexpr float link_share = 3.0f / 8;

ModelInfo describe_life(std::size_t dimensions) {
  std::vector<Column> columns = motion_columns(dimensions);
  columns.push_back({"species"});
  std::vector<Tool> tools{repel_tool(), attract_tool(), add_tool(true), erase_tool()};
  if (dimensions == 2) tools.push_back(wall_tool());
  return {
      .name = "life",
      .title = "Particle life",
      .summary =
          "Each species is attracted or repelled by each other species, and not always mutually. "
          "Cells, worms and squids come out.",
      .credit = "After \"Particle Life\" by Sidakvir; the tent law is Tom Mohr's.",
      .showcase = "reef",
      .dimensions = dimensions,
      .law = dimensions == 3 ? &life3d_law() : &life_law(),
      .params = param_table(dimensions),
      .columns = columns,
      .tools = tools,
      .measures =
          {{"mean_speed",
            "Mean speed",
            "The mean length of the particles' velocities, in units per step. Jitter counts too.",
            {},
            "units per step"},
           {"bodies", "Bodies",
            "The number of connected groups of 20 or more, of any species, where particles within "
            "3/8 of the radius (the largest, if pairs have their own) are linked. It goes by "
            "distance alone, so a uniform gas has chance bodies: compare with step 0."},
           {"body_share", "Share in bodies",
            "The share of particles that are in a body. It is high in a dense uniform gas too, "
            "where it says nothing about structure."},
           {"largest_share", "Largest body",
            "The share of particles that are in the largest body; 0 without one. It is near 1 in a "
            "dense uniform gas too."},
           {"neighbors", "Neighbors",
            "The mean number of other particles within the radius (the largest, if pairs have "
            "their own). A very large or dense world is sampled. It grows with the density, so "
            "compare with step 0."}},
      .formats = matrix_formats(),
      .species = &species(),
      .scalars = std::vector<ModelInfo::Scalar>()};
}

/// If the world grew as well, new particles go into the new area. If it shrank, the particles
/// outside it are removed first.
void change_count(World& world, Vec3 old_size) {
  const Vec3 size = world_size(world.params);
  const std::size_t count = count_in(world.params);
  Particles& particles = world.particles.write();
  const auto within = [](Vec3 point, Vec3 corner) {
    return point.x < corner.x && point.y < corner.y && point.z <= corner.z;
  };
  if (size != old_size)
    particles.erase_if([&](std::size_t row) { return !within(particles.position(row), size); });
  particles.keep_oldest(count);
  const std::size_t first = particles.append(count - particles.size());
  const bool grew = size.x > old_size.x;
  const Random random = world.random("grow");
  for (std::size_t row = first; row < count; ++row) {
    Random own = random.of(particles.ids()[row]);
    Vec3 position;
    for (int tries = 0; tries == 0 || (grew && tries < 30 && within(position, old_size)); ++tries) {
      for (std::size_t axis = 0; axis < particles.dimensions(); ++axis)
        position[axis] = size[axis] * own.unit();
    }
    particles.set_position(row, position);
  }
  assign_species_by_shares(world, first);
}

void rescale(Particles& particles, Vec3 from, Vec3 to) {
  for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
    for (float& coordinate : particles[axis])
      coordinate = std::clamp(coordinate * (to[axis] / from[axis]), -1e30f, 1e30f);
  }
}

/// A point on the brush's ray, as near as may be to its center, at which new particles stay under
/// the pointer. Seen at an angle, the center itself often lies outside the world.
Vec3 point_in_world(const Brush& brush, Vec3 size) {
  if (size.z == 0) return brush.at;
  float enters = -INFINITY;
  float leaves = INFINITY;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (brush.ray[axis] == 0) continue;
    const float low = -brush.at[axis] / brush.ray[axis];
    const float high = (size[axis] - brush.at[axis]) / brush.ray[axis];
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
  }
  const float inset = std::min(2 * brush.radius, (leaves - enters) / 2);
  if (!(inset > 0)) return brush.at;
  return brush.at + brush.ray * std::min(std::max(0.0f, enters + inset), leaves - inset);
}

void add_with(Brush brush, World& world) {
  const float radius = world.params["radius"].real();
  const float radii = brush.radius / radius;
  brush.at = point_in_world(brush, world_size(world.params));
  const std::size_t first =
      add_particles(world, brush, 20 * radii * radii * brush.strength / radius);
  Particles& particles = world.particles.write_from(first);
  std::ranges::fill(
      particles[species_column(particles)].subspan(first),
      static_cast<float>(std::clamp(brush.species, 0, world.params["species"].integer() - 1)));
}

const std::shared_ptr<const Model>& life_in(std::size_t dimensions);

class Life final : public Model, public LifeCreatures {
 public:
  explicit Life(std::size_t dimensions) : Model(describe_life(dimensions)) {}

  std::shared_ptr<const Model> variant_for(const Params& params) const override {
    return dimensions_in(params) == info().dimensions ? nullptr : life_in(dimensions_in(params));
  }

  void settle(Params& params, std::uint64_t seed) const override {
    require_dimensions(info(), params);
    Model::settle(params, seed);
    check_species_params(params);
    check_shape(params);
    if (has_formula(params)) PullFormula{params};  // Throws if the text has a mistake.
  }

  std::vector<Change> revise(const Params& params, std::vector<Change> changes,
                             std::uint64_t seed) const override {
    reset_generated_values(params, changes);
    changes = Model::revise(params, std::move(changes), seed);
    resize_species_params(params, changes);
    Params after = params;
    after.set(changes);
    const double growth =
        side_of(after["count"].number() / params["count"].number(), info().dimensions);
    if (after["keep_density"].flag() && growth > 0 && growth != 1 && std::isfinite(growth) &&
        world_size(after) == world_size(params)) {
      for (const char* key : size_keys(params))
        changes.push_back({key, rounded(params[key].number() * growth, 6)});
    }
    // `adapt` stretches the particles with the world, and they must stay on their sides.
    const Vec3 from = world_size(params);
    const Vec3 to = world_size(after);
    if (to != from && after["count"] == params["count"] &&
        std::ranges::count(changes, "walls", &Change::key) == 0)
      scale_walls(params, {to.x / from.x, to.y / from.y}, changes);
    return changes;
  }

  std::vector<Change> complete_edit(const Params& params,
                                    std::vector<Change> changes) const override {
    provide_for_new_species(params, changes);
    give_way_to_layout(params, changes);
    // The other variant forgets the view's center, without which a span shows only a corner.
    const auto dimensions = std::ranges::find(changes, "dimensions", &Change::key);
    if (dimensions != changes.end() && dimensions->value != params["dimensions"])
      changes.insert(changes.begin(), {"view.span", 0});
    return changes;
  }

  void start(World& world) const override {
    world.particles.write().append(count_in(world.params));
    assign_species_by_shares(world);
    lay_out(world);
    confine(world);
  }

  void adopt(World& world) const override {
    Model::adopt(world);
    confine(world);
  }

  void adapt(World& world, const Params& before) const override {
    if (world.params["species_shares"] != before["species_shares"]) {
      assign_species_by_shares(world);
    } else {
      adapt_species(info(), world, before);
    }
    const bool resized = world_size(world.params) != world_size(before);
    const bool recounted = world.params["count"] != before["count"];
    if (recounted) change_count(world, world_size(before));
    if (resized && !recounted)
      rescale(world.particles.write(), world_size(before), world_size(world.params));
    if (resized || recounted || world.params["boundary"] != before["boundary"]) confine(world);
  }

  Stepper stepper(const Params& params) const override { return make_stepper(params); }

  void dab(World& world, const Brush& brush) const override {
    if (brush.tool == "add") {
      add_with(brush, world);
    } else if (brush.tool == "erase") {
      erase_particles(world.particles, brush, domain_of(world.params));
    } else if (brush.tool == wall_tool().key) {
      apply_wall_tool(world, brush, closed_domain_of(world.params), draw(world).tiles);
    } else {
      push_up_to_walls(world, brush, closed_domain_of(world.params));
    }
    confine(world);
  }

  std::vector<double> measure(const World& world) const override {
    const Particles& particles = world.particles.read();
    const float reach = reach_of(world.params);
    const PointGrid grid(particles, link_distance(world.params), domain_of(world.params));
    Clusters bodies;
    double neighbors = 0;
    // Counting neighbors fills the cores that the serial end of clustering leaves idle.
    parallel_each(2, [&](std::size_t part) {
      if (part == 0) bodies = grid.clusters(min_body_size);
      if (part == 1) neighbors = grid.mean_neighbors(reach);
    });
    return {mean_speed(particles), static_cast<double>(bodies.count), bodies.share,
            bodies.largest_share, neighbors};
  }

  std::vector<Change> resized(const Params& params, double share) const override {
    std::vector<Change> changes{scaled(params, "count", share)};
    const double growth = side_of(share, info().dimensions);
    for (const char* key : size_keys(params)) changes.push_back(scaled(params, key, growth));
    scale_walls(params, Vec3{1, 1} * static_cast<float>(growth), changes);
    return changes;
  }

  float link_distance(const Params& params) const override { return link_share * reach_of(params); }

  std::vector<Advice> advise(const World& world) const override {
    std::vector<Advice> advice = advice_on_density(world.params);
    advise_on_walls(world.params, advice);
    return advice;
  }

  Fate judge(const World& world) const override { return fate_of(world); }

  Drawing draw(const World& world) const override {
    const Params& params = world.params;
    Drawing drawing{.sprites = {.radius = params["radius"].real() / 20 * params["view.size"].real(),
                                .tint = Sprites::Tint::index,
                                .column = 2 * info().dimensions,
                                .palette = species().colors(params),
                                .trail_light = 0.5f},
                    .wraps = domain_of(params).wraps(),
                    .wraps_z = domain_of(params).periodic[2]};
    drawing.tiles = drawing.wraps && !is_3d(info()) && params["view.tile"].flag();
    if (closed_domain_of(params)) drawing.bounds = Box{{}, world_size(params)};
    if (drawing.bounds && !drawing.tiles)
      add_outline(drawing.below, *drawing.bounds,
                  Color{150, 160, 190}.with_alpha(drawing.wraps ? 36 : 110));
    add_wall_marks(params, drawing);
    return drawing;
  }
};

const std::shared_ptr<const Model>& life_in(std::size_t dimensions) {
  static const std::array<std::shared_ptr<const Model>, 2> variants{std::make_shared<Life>(2),
                                                                    std::make_shared<Life>(3)};
  return variants.at(dimensions - 2);
}

}  // namespace

const Model& model() { return *life_in(2); }

}  // namespace motes::life
