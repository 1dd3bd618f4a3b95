// What a model does unless it overrides it. All of this follows from declarations that the first
// release did not have, so a model written for that release is left alone.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "motes/kit.hpp"
#include "motes/scene.hpp"

namespace motes {
namespace {

using Role = Param::Role;

/// How many particles one touch of Add brings at the default strength.
constexpr float added_per_touch = 4;

/// The count of all particles, if the model has declared it with its role.
const Param* declared_count(const ParamTable& table) {
  const Param* count = find_role(table, Role::count);
  return count != nullptr && count->role == Role::count && !count->counted_species ? count
                                                                                   : nullptr;
}

/// Fills the columns from `first_column` on, for the rows from `first_row` on, with the values that
/// particles get from the model's `start`.
void fill_as_at_start(const Model& model, World& world, std::size_t first_row,
                      std::size_t first_column) {
  Particles& particles = world.particles.write_from(first_row);
  if (first_row == particles.size()) return;
  Scene scene(model);
  scene.params = world.params;
  scene.seed = world.random("new particles").of(particles.ids()[first_row]).bits() & max_seed;
  if (const Param* count = declared_count(model.info().params)) {
    const auto wanted = static_cast<double>(particles.size() - first_row);
    scene.params.set(count->key, std::clamp(wanted, count->limits.min, count->limits.max));
  }
  const World start = scene.start();
  const Particles& fresh = start.particles.read();
  for (std::size_t column = first_column; column < particles.column_count(); ++column) {
    for (std::size_t row = first_row; row < particles.size() && fresh.size() > 0; ++row)
      particles[column][row] = fresh[column][(row - first_row) % fresh.size()];
  }
}

void add_with_brush(const Model& model, World& world, const Brush& brush, bool uses_species) {
  const Params& params = world.params;
  float amount = added_per_touch;
  if (params.has("view.tool_strength"))
    amount *=
        brush.strength / std::max(params.declaration("view.tool_strength").initial.real(), 1e-9f);
  const std::size_t first = add_particles(world, brush, amount);
  if (const Param* count = declared_count(params.table());
      count != nullptr && static_cast<double>(world.particles.size()) > count->limits.max)
    world.particles.write().keep_oldest(
        std::max(first, static_cast<std::size_t>(count->limits.max)));
  Particles& particles = world.particles.write_from(first);
  fill_as_at_start(model, world, first, particles.dimensions());

  const auto column = species_column_of(model.info());
  if (!uses_species || !column) return;
  const int species = std::clamp(brush.species, 0, static_cast<int>(species_count_in(params)) - 1);
  const auto added = particles[*column].subspan(first);
  std::fill(added.begin(), added.end(), static_cast<float>(species));
}

/// A box within which wrapping surely moves no particle, whatever the rounding.
Box unwrapped_part(const Domain& domain) {
  Box box = domain.box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.max[axis] -= 1e-6f * box.size()[axis];
    box.max[axis] = domain.periodic.at(axis) ? std::nextafter(box.max[axis], -INFINITY) : INFINITY;
    if (!domain.periodic.at(axis)) box.min[axis] = -INFINITY;
  }
  return box;
}

}  // namespace

void Model::settle(Params& params, std::uint64_t seed) const {
  const Param* matrix = find_role(params.table(), Role::species_matrix);
  if (matrix == nullptr) return;
  const std::size_t side = species_count_in(params);
  if (params[matrix->key].list().empty()) {
    params.set(matrix->key,
               species_of(info()).generate(params, matrix->key, side, {seed, "matrix"}).value());
  }
  if (const Param* count = find_role(params.table(), Role::species_count))
    params.set(count->key, static_cast<int>(side));
}

std::vector<Change> Model::revise(const Params& params, std::vector<Change> changes,
                                  std::uint64_t seed) const {
  const Param* param = find_role(params.table(), Role::species_matrix);
  if (param == nullptr) return changes;
  Params after = params;
  after.set(changes);
  const Matrix matrix(after[param->key]);
  const std::size_t side = species_count_after(params, changes);
  if (matrix.side() != 0 && matrix.side() != side) {
    const Matrix filler = species_of(info()).generate(after, param->key, side, {seed, "matrix"});
    changes.push_back({param->key, matrix.resized(filler).value()});
  }
  return changes;
}

void Model::adopt(World& world) const {
  const auto column = species_column_of(info());
  if (!column || find_role(info().params, Role::species_count) == nullptr) return;
  const auto species = world.particles.read()[*column];
  const auto count = static_cast<float>(species_count_in(world.params));
  for (std::size_t row = 0; row < species.size(); ++row) {
    const float own = species[row];
    if (own < 0 || own >= count || own != std::floor(own)) {
      throw InputError(
          fmt::format("particle {} has species {}, but it must be a whole number from 0 to {}", row,
                      own, count - 1));
    }
  }
}

void Model::adapt(World& world, const Params& before) const {
  adapt_species(info(), world, before);
  const std::size_t count = count_in(world.params);
  if (declared_count(info().params) == nullptr || count == count_in(before)) return;
  Particles& particles = world.particles.write();
  particles.keep_oldest(count);
  fill_as_at_start(*this, world, particles.append(count - particles.size()), 0);
}

void Model::dab(World& world, const Brush& brush) const {
  const std::vector<Tool>& tools = info().tools;
  const auto tool = std::find_if(tools.begin(), tools.end(),
                                 [&](const Tool& each) { return each.key == brush.tool; });
  if (tool == tools.end() || !tool->is_stock) return;
  const Domain domain = domain_of(draw(world));
  if (brush.tool == "erase") {
    erase_particles(world.particles, brush, domain);
  } else if (brush.tool == "add") {
    add_with_brush(*this, world, brush, tool->uses_species);
  } else {
    push_particles(world.particles, brush, domain);
  }
  if (!domain.wraps()) return;
  confine_strays(world.particles, unwrapped_part(domain), [&](Particles& particles) {
    for (std::size_t row = 0; row < particles.size(); ++row)
      particles.set_position(row, domain.wrapped(particles.position(row)));
  });
}

std::vector<double> Model::measure(const World& world) const {
  std::vector<double> values;
  for (const Measure& each : info().measures) {
    if (!each.compute)
      throw std::logic_error("the measure " + each.key + " needs `compute`, or a `measure` hook");
    values.push_back(each.compute(*this, world));
  }
  return values;
}

}  // namespace motes
