#include "app/creatures/selection.hpp"

#include <algorithm>

#include "core/creatures/body.hpp"
#include "motes/creatures.hpp"

namespace motes {
namespace {

constexpr std::size_t max_marked_particles = 3000;

SelectedParticles::Shape shape_in(History& history, const ParticleIds& ids) {
  const CreatureHost* host = creature_host(history.simulation().model());
  if (host == nullptr) return {.survivors = std::make_shared<ParticleIds>()};
  const Particles& particles = history.world().particles.read();
  const Body body =
      Body::of(particles, ids, host->closed_domain(history.world().params).value_or(Domain{}));
  SelectedParticles::Shape shape{
      .count = body.rows.size(), .centroid = body.centroid(), .bounds = body.bounds()};
  const std::size_t samples = std::min(shape.count, max_marked_particles);
  for (std::size_t i = 0; i < samples; ++i)
    shape.sample.push_back(body.positions[i * shape.count / samples]);
  if (shape.count < ids.size())
    shape.survivors = std::make_shared<ParticleIds>(ids_of(particles, body.rows));
  return shape;
}

}  // namespace

void SelectedParticles::update() {
  // A new particle may get the id of an erased one, and must not be selected for that.
  if (shape() != nullptr && shape()->survivors) ids_ = shape()->survivors;
  if (empty()) return watch_.reset();
  watch_.update(session_, [ids = ids_](History& history) { return shape_in(history, *ids); });
}

void SelectedParticles::assign(ParticleIds ids) {
  ids_ = std::make_shared<ParticleIds>(std::move(ids));
  watch_.reset();
}

void SelectedParticles::select(std::function<ParticleIds(History&)> find, Combine combine) {
  session_.ask<ParticleIds>(std::move(find), [this, combine](ParticleIds found) {
    if (combine == Combine::replace) return assign(std::move(found));
    ParticleIds combined;
    if (combine == Combine::add) {
      std::ranges::set_union(*ids_, found, std::back_inserter(combined));
    } else {
      std::ranges::set_difference(*ids_, found, std::back_inserter(combined));
    }
    assign(std::move(combined));
  });
}

void SelectedParticles::edit(EditSelection::Action action) {
  if (empty()) return;
  const bool deletes = std::holds_alternative<EditSelection::Delete>(action);
  session_.send(EditSelection{ids_, std::move(action)});
  if (deletes) clear();
}

void SelectedParticles::lift(std::function<void(const Stamp&)> use) {
  session_.ask<Stamp>(
      [ids = ids_](History& history) { return lift_stamp(history.scene(), history.world(), *ids); },
      std::move(use));
}

}  // namespace motes
