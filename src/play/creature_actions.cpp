#include "play/creature_actions.hpp"

#include "core/creatures/body.hpp"
#include "core/creatures/editing.hpp"
#include "core/creatures/recoloring.hpp"

namespace motes {

ParticleIds place_stamp(History& history, const Stamp& stamp, Vec3 at, Bring bring,
                        History::Gesture gesture) {
  const Placement placement =
      placement_of(stamp, history.simulation().model(), history.world(), at, bring);
  if (!placement.rules.empty()) history.apply(SetParams{placement.rules}, gesture);
  history.apply(placement.paste, gesture);
  if (!placement.colors.empty()) history.apply(SetParams{placement.colors}, gesture);
  const auto added = history.world().particles.read().ids().last(stamp.particles.size());
  return {added.begin(), added.end()};
}

void give_own_colors(History& history, const std::shared_ptr<const ParticleIds>& ids,
                     History::Gesture gesture) {
  const Model& model = history.simulation().model();
  const Params& params = history.world().params;
  const Particles& particles = history.world().particles.read();
  const std::vector<int> species =
      species_among(model.info(), copy_rows(particles, Body::of(particles, *ids, {}).rows));
  const auto plan = require_creature_host(model).plan_twins(params, species);
  if (!plan) throw InputError("this model cannot add species for a selection");
  const Change colors = with_further_colors(model.info(), params,
                                            unused_colors(model.info(), params, species.size()));
  history.apply(
      EditSelection{ids, EditSelection::Recolor{renumbering(species, *plan), plan->changes}},
      gesture);
  history.apply(SetParams{{colors}}, gesture);
}

}  // namespace motes
