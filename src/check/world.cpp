#include <algorithm>

#include "check/contracts.hpp"
#include "core/columns.hpp"
#include "motes/error.hpp"
#include "motes/roles.hpp"

namespace motes::check {
namespace {

void check_particles(const ModelInfo& info, const Particles& particles, Problems& problems) {
  std::vector<std::uint32_t> ids(particles.ids().begin(), particles.ids().end());
  std::sort(ids.begin(), ids.end());
  if (std::adjacent_find(ids.begin(), ids.end()) != ids.end())
    problems.add("Two particles have the same id; add rows with `append`, which gives them ids.");

  if (const auto column = species_column_of(info)) {
    const auto is_valid = [](float species) {
      return species >= 0 && species < max_species && species == std::floor(species);
    };
    if (!std::all_of(particles[*column].begin(), particles[*column].end(), is_valid))
      problems.add("The column species must hold whole numbers from 0 to {}.", max_species - 1);
  }
}

void check_reopening(const Model& model, const World& world, Problems& problems) {
  const ModelInfo& info = model.info();
  for (const auto& [key, value] : world.scalars) {
    if (find_scalar(info, key) == nullptr)
      problems.add("The world has the scalar {}, which `ModelInfo::scalars` does not declare.",
                   key);
  }
  try {
    for (std::size_t c = 0; c < info.columns.size(); ++c)
      check_column(info.columns[c], world.particles.read()[c]);
    check_stored_world(model, world);
  } catch (const InputError& error) {
    problems.add("A snapshot of the model would not open again: {}.", error.what());
  }
}

void check_measures(const Model& model, const World& world, Problems& problems) {
  const std::vector<Measure>& declared = model.info().measures;
  const std::vector<double> values = model.measure(world);
  if (values.size() != declared.size()) {
    problems.add("`measure` returns {} values, but the model declares {} measures.", values.size(),
                 declared.size());
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) problems.add("The measure {} is not finite.", declared[i].key);
  }
}

void check_drawing(const ModelInfo& info, const Drawing& drawing, Problems& problems) {
  if ((drawing.wraps || drawing.wraps_z) && !drawing.bounds)
    problems.add("The drawing has `wraps` without `bounds`, so nothing says where it repeats.");
  const Sprites& sprites = drawing.sprites;
  const std::size_t last =
      std::max({sprites.column, sprites.opacity_column.value_or(0),
                sprites.scale_column.value_or(0), sprites.accent_column.value_or(0)});
  if (last >= info.columns.size()) {
    problems.add("The sprites read column {}, but the columns are 0 to {}.", last,
                 info.columns.size() - 1);
  }
}

}  // namespace

void check_world(const Model& model, const World& world, Problems& problems) {
  check_particles(model.info(), world.particles.read(), problems);
  check_reopening(model, world, problems);
  // Measures and marks may sort the particles, which is unsafe if their values are not finite.
  if (!problems.empty()) return;
  check_measures(model, world, problems);
  check_drawing(model.info(), model.draw(world), problems);
}

}  // namespace motes::check
