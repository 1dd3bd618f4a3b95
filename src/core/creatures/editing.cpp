#include "core/creatures/editing.hpp"

#include <algorithm>

#include "core/creatures/body.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

/// Sums and differences of two such numbers, and their products with a unit vector, are finite.
Vec3 within_float_range(Vec3 vector) {
  constexpr float largest = 1e30f;
  for (std::size_t axis = 0; axis < 3; ++axis)
    vector[axis] = std::clamp(vector[axis], -largest, largest);
  return vector;
}

/// By Rodrigues' formula. `angle` is the cosine and the sine.
Vec3 rotated_about(Vec3 axis, Vec3 angle, Vec3 vector) {
  const Vec3 v = within_float_range(vector);
  const Vec3 across{axis.y * v.z - axis.z * v.y, axis.z * v.x - axis.x * v.z,
                    axis.x * v.y - axis.y * v.x};
  return v * angle.x + across * angle.y + axis * (dot(axis, v) * (1 - angle.x));
}

/// Unlike an edit, it gives none of the world's particles to the new species.
void add_species_by(std::span<const Change> changes, const Model& model, World& world) {
  if (changes.empty()) return;
  Params params = world.params;
  params.set(changes);
  model.settle(params, world.seed);
  if (species_count_in(params) < species_count_in(world.params))
    throw InputError("pasting and recoloring can add species, but cannot take any away");
  world.params = std::move(params);
}

/// Puts a body's rows at its positions, as far as the world's edges allow.
void set_down(const Body& body, const Model& model, World& world) {
  const Vec3 shift =
      shift_into(require_creature_host(model).closed_domain(world.params), body.bounds());
  Particles& particles = world.particles.write();
  for (std::size_t i = 0; i < body.rows.size(); ++i)
    particles.set_position(body.rows[i], within_float_range(body.positions[i] + shift));
}

class SelectionEditor {
 public:
  SelectionEditor(const Model& model, World& world, const ParticleIds& ids)
      : model_(model),
        world_(world),
        particles_(world.particles.write()),
        body_(Body::of(
            particles_, ids,
            require_creature_host(model).closed_domain(world.params).value_or(Domain{}))) {}

  void operator()(const EditSelection::Move& move) {
    for (Vec3& position : body_.positions) position = within_float_range(position) + move.by;
    set_down(body_, model_, world_);
  }

  void operator()(const EditSelection::Rotate& rotate) {
    const Vec3 axis =
        is_3d(model_.info()) ? rotate.axis : Vec3{0, 0, std::copysign(1.0f, rotate.axis.z)};
    const Vec3 angle = on_circle(rotate.turns);
    const Vec3 pivot = within_float_range(body_.centroid());
    for (Vec3& position : body_.positions)
      position = pivot + rotated_about(axis, angle, position - pivot);
    for (const std::uint32_t row : body_.rows)
      particles_.set_velocity(row, rotated_about(axis, angle, particles_.velocity(row)));
    set_down(body_, model_, world_);
  }

  void operator()(const EditSelection::Throw& thrown) {
    std::vector<Vec3> velocities;
    for (const std::uint32_t row : body_.rows) velocities.push_back(particles_.velocity(row));
    const Vec3 kick = thrown.velocity - Body::mean_of(velocities);
    for (const std::uint32_t row : body_.rows)
      particles_.set_velocity(row, within_float_range(particles_.velocity(row) + kick));
  }

  void operator()(const EditSelection::Recolor& recolor) {
    const auto column = species_column_of(model_.info());
    if (!column) throw InputError("this model's particles are all alike, and have no species");
    add_species_by(recolor.changes, model_, world_);
    const int last = static_cast<int>(species_count_in(world_.params)) - 1;
    for (const std::uint32_t row : body_.rows) {
      float& own = particles_[*column][row];
      if (const auto old = static_cast<std::size_t>(own); old < recolor.species.size())
        own = static_cast<float>(std::clamp(recolor.species[old], 0, last));
    }
  }

  void operator()(const EditSelection::Delete& /*action*/) { erase_where_selected_is(true); }
  void operator()(const EditSelection::KeepOnly& /*action*/) { erase_where_selected_is(false); }

 private:
  void erase_where_selected_is(bool wanted) {
    std::vector<bool> is_selected(particles_.size());
    for (const std::uint32_t row : body_.rows) is_selected[row] = true;
    particles_.erase_if([&](std::size_t row) { return is_selected[row] == wanted; });
    store_counts(model_.info(), world_);
  }

  const Model& model_;
  World& world_;
  Particles& particles_;
  Body body_;
};

}  // namespace

const CreatureHost& require_creature_host(const Model& model) {
  const CreatureHost* host = creature_host(model);
  if (host == nullptr)
    throw InputError("the particles of " + model.info().name + " cannot be selected or pasted");
  return *host;
}

void edit_selection(const Model& model, World& world, const EditSelection& command) {
  std::visit(SelectionEditor(model, world, *command.ids), command.action);
  model.adopt(world);  // It wraps them, and so on.
}

void paste_particles(const Model& model, World& world, const Paste& command) {
  const CreatureHost& host = require_creature_host(model);
  const NamedColumns& pasted = *command.particles;
  const std::size_t total = world.particles.size() + pasted.count;
  if (total > max_particles)
    throw InputError("a world can hold at most " + with_commas(max_particles) + " particles");
  check_memory(model, total);
  add_species_by(command.changes, model, world);

  Particles& particles = world.particles.write();
  const std::size_t first = particles.append(pasted.count);
  std::vector<bool> given(particles.column_count());
  std::fill_n(given.begin(), particles.dimensions(), true);  // A missing z is 0.
  for (const auto& [name, values] : pasted.columns) {
    const auto column = model.column(name);
    if (!column) continue;
    std::ranges::copy(values, particles[*column].subspan(first).begin());
    given[*column] = true;
  }
  if (const auto column = species_column_of(model.info())) {
    const auto count = static_cast<float>(species_count_in(world.params));
    for (float& own : particles[*column].subspan(first))
      own = std::fmod(std::floor(std::abs(own)), count);
  }
  Body body;
  for (auto row = static_cast<std::uint32_t>(first); row < total; ++row) {
    body.rows.push_back(row);
    body.positions.push_back(command.at + within_float_range(particles.position(row)));
  }
  set_down(body, model, world);
  host.start_missing_columns(world, first, given);
  store_counts(model.info(), world);
  model.adopt(world);
}

}  // namespace motes
