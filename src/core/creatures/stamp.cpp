#include "core/creatures/stamp.hpp"

#include <algorithm>
#include <numeric>

#include "core/columns.hpp"
#include "core/creatures/body.hpp"
#include "core/creatures/editing.hpp"
#include "core/creatures/recoloring.hpp"
#include "motes/error.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"
#include "motes/walls.hpp"

namespace motes {
namespace {

/// Without what belongs to the place: its walls, the shape of its start, and the camera.
Params portable_params(const Model& model, const World& world) {
  Params params = world.params;
  if (has_walls(params)) params.set("walls", Value::List());
  for (const Param& param : params.table()) {
    if ((param.restarts && !param.selects_model) || param.key == "view.center")
      params.set(param.key, param.initial);
  }
  params.set("view.span", 0);
  model.settle(params, world.seed);
  return params;
}

std::vector<std::string> behavior_keys_of(const Stamp& stamp) {
  return require_creature_host(*stamp.scene.model).behavior_keys(stamp.scene.params);
}

std::optional<SpeciesPlan> plan_for(const Stamp& stamp, const Model& model, const Params& params) {
  if (stamp.scene.model->info().name != model.info().name) return std::nullopt;
  return require_creature_host(model).plan_guests(
      params, stamp.scene.params, species_among(stamp.scene.model->info(), stamp.particles));
}

/// The same, or nothing if there is no room for the species.
std::optional<SpeciesPlan> plan_if_room(const Stamp& stamp, const Model& model,
                                        const Params& params) {
  try {
    return plan_for(stamp, model, params);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool selects_other_variant(const Stamp& stamp, const Params& params) {
  return std::ranges::any_of(behavior_keys_of(stamp), [&](const std::string& key) {
    return params.has(key) && params.declaration(key).selects_model &&
           params[key] != stamp.scene.params[key];
  });
}

std::vector<Change> rules_of(const Stamp& stamp, const Params& params) {
  const Params& theirs = stamp.scene.params;
  const std::vector<std::string> keys = behavior_keys_of(stamp);
  std::vector<Change> changes;
  changes.reserve(keys.size());
  for (const std::string& key : keys) changes.push_back({key, theirs[key]});
  if (!selects_other_variant(stamp, params)) return changes;
  // Another rule's text brings its own defaults, but the world is to keep its size and particles.
  for (const Param& param : params.table()) {
    if (!param.is_look() && !param.restarts && !param.read_every_step && theirs.has(param.key) &&
        std::ranges::count(keys, param.key) == 0)
      changes.push_back({param.key, params[param.key]});
  }
  return changes;
}

/// Their colors at home, except where the scene has that very color already.
std::vector<Color> colors_of_guests(const Stamp& stamp, std::span<const int> species,
                                    const ModelInfo& info, const Params& params) {
  const std::vector<Color> at_home =
      species_of(stamp.scene.model->info()).shown_colors(stamp.scene.params);
  const std::vector<Color> taken = species_of(info).shown_colors(params);
  std::vector<Color> colors = unused_colors(info, params, species.size());
  for (std::size_t i = 0; i < species.size(); ++i) {
    const Color own = at_home.at(static_cast<std::size_t>(species[i]));
    if (std::ranges::count(taken, own) == 0) colors[i] = own;
  }
  return colors;
}

NamedColumns columns_to_paste(const Stamp& stamp, float scale, std::span<const int> new_species) {
  const ModelInfo& info = stamp.scene.model->info();
  Particles particles = stamp.particles;
  const std::vector<Vec3> offsets = stamp.offsets();
  for (std::size_t row = 0; row < particles.size(); ++row) {
    particles.set_position(row, offsets[row] * scale);
    particles.set_velocity(row, particles.velocity(row) * scale);
  }
  if (const auto column = species_column_of(info); column && !new_species.empty()) {
    for (float& own : particles[*column])
      own = static_cast<float>(new_species[static_cast<std::size_t>(own)]);
  }
  NamedColumns named{.count = particles.size()};
  for (std::size_t c = 0; c < info.columns.size(); ++c) {
    check_column(info.columns[c], particles[c]);
    named.columns.emplace_back(info.columns[c].name,
                               std::vector(particles[c].begin(), particles[c].end()));
  }
  return named;
}

}  // namespace

World Stamp::world() const {
  World alone{.params = scene.params, .seed = scene.seed, .particles = ParticleStore(particles)};
  for (const ModelInfo::Scalar& scalar : required_scalars(scene.model->info()))
    alone.scalars[scalar.key] = 0;
  return alone;
}

std::vector<Vec3> Stamp::offsets() const {
  std::vector<Vec3> places;
  places.reserve(particles.size());
  for (std::size_t row = 0; row < particles.size(); ++row)
    places.push_back(particles.position(row));
  const Vec3 middle = Body::bounds_of(places).center();
  for (Vec3& place : places) place = place - middle;
  return places;
}

Stamp lift_stamp(const Scene& scene, const World& world, const ParticleIds& ids) {
  const Model& model = *scene.model;
  const Domain domain = require_creature_host(model).closed_domain(world.params).value_or(Domain{});
  const Body body = Body::of(world.particles.read(), ids, domain);
  if (body.rows.empty()) throw InputError("no particles are selected");

  Particles lifted = copy_rows(world.particles.read(), body.rows);
  std::iota(lifted.ids().begin(), lifted.ids().end(), 0U);
  const Vec3 shift = domain.box.center() - body.bounds().center();
  for (std::size_t row = 0; row < lifted.size(); ++row)
    lifted.set_position(row, body.positions[row] + shift);
  World alone{.params = portable_params(model, world),
              .seed = world.seed,
              .particles = ParticleStore(std::move(lifted))};
  store_counts(model.info(), alone);
  model.adopt(alone);

  Stamp stamp{Scene(model), alone.particles.read()};
  stamp.scene.name = scene.name;
  stamp.scene.seed = world.seed;
  stamp.scene.params = alone.params;
  return stamp;
}

StampFit fit_of(const Stamp& stamp, const Model& model, const Params& params) {
  const ModelInfo& home = stamp.scene.model->info();
  if (home.name != model.info().name) return {};
  const Params& theirs = stamp.scene.params;
  const auto plan = plan_if_room(stamp, model, params);
  const bool is_other_variant = selects_other_variant(stamp, params);
  StampFit fit{.is_same_model = true, .lacks_species = plan && !plan->changes.empty()};
  for (const std::string& key : behavior_keys_of(stamp)) {
    const Param& param = theirs.declaration(key);
    // Another variant differs in all of its own parameters, which need no mention.
    if (is_other_variant && !param.selects_model) continue;
    if (!params.has(key) || params[key] != theirs[key]) fit.differences.push_back(param.label);
  }
  fit.can_take_rules =
      !fit.differences.empty() && (!is_other_variant || home.dimensions == model.info().dimensions);
  return fit;
}

Placement placement_of(const Stamp& stamp, const Model& model, const World& world, Vec3 at,
                       Bring bring) {
  const Params& params = world.params;
  std::optional<SpeciesPlan> plan =
      bring == Bring::nothing ? plan_if_room(stamp, model, params) : plan_for(stamp, model, params);
  if (plan && bring == Bring::nothing && !plan->changes.empty()) plan.reset();
  const std::vector<int> species = species_among(stamp.scene.model->info(), stamp.particles);

  Placement placement{{}, {.particles = nullptr, .at = at}, {}};
  if (bring == Bring::rules && fit_of(stamp, model, params).can_take_rules)
    placement.rules = rules_of(stamp, params);
  placement.paste.particles = std::make_shared<const NamedColumns>(
      columns_to_paste(stamp, scale_of(stamp, model, model.draw(world)),
                       plan ? renumbering(species, *plan) : std::vector<int>()));
  if (!plan || plan->changes.empty()) return placement;
  placement.paste.changes = plan->changes;
  placement.colors = {with_further_colors(model.info(), params,
                                          colors_of_guests(stamp, species, model.info(), params))};
  return placement;
}

float scale_of(const Stamp& stamp, const Model& model, const Drawing& drawing) {
  if (stamp.scene.model->info().name == model.info().name) return 1;
  const float ratio =
      drawing.sprites.radius / stamp.scene.model->draw(stamp.world()).sprites.radius;
  return ratio > 0 && std::isfinite(ratio) ? ratio : 1;
}

}  // namespace motes
