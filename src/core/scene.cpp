#include "motes/scene.hpp"

#include <algorithm>

#include "core/columns.hpp"
#include "core/edit.hpp"
#include "core/start_completion.hpp"
#include "motes/roles.hpp"

namespace motes {

Params Scene::settled_params() const {
  Params settled = params;
  model->settle(settled, seed);
  return settled;
}

void Scene::check() const { check_events(*this, settled_params()); }

World Scene::start() const {
  const ModelInfo& info = model->info();
  World world{.params = settled_params(),
              .seed = seed,
              .particles = ParticleStore(Particles(info.dimensions, info.columns))};
  for (const ModelInfo::Scalar& scalar : required_scalars(info)) world.scalars[scalar.key] = 0;
  if (!particles) {
    model->start(world);
    return world;
  }
  // The model's own start supplies the columns that the file leaves out.
  if (const Param* count = find_role(info.params, Param::Role::count))
    world.params.set(count->key, static_cast<double>(particles->rows));
  model->start(world);
  Particles& placed = world.particles.write();
  placed.keep_oldest(particles->rows);
  placed.append(particles->rows - placed.size());
  for (const auto& [column, values] : particles->columns) {
    if (column >= info.columns.size() || values.size() != placed.size())
      throw std::invalid_argument("a particle table does not fit its model or its rows");
    std::copy(values.begin(), values.end(), placed[column].begin());
  }
  if (const auto* completion = dynamic_cast<const StartCompletion*>(model))
    completion->complete_start(world, *particles);
  model->adopt(world);
  store_counts(info, world);
  for (const auto& [column, values] : particles->columns)
    check_column(info.columns[column], world.particles.read()[column]);
  return world;
}

}  // namespace motes
