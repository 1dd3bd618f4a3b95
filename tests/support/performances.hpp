#pragma once

#include "motes/error.hpp"
#include "play/documents.hpp"

namespace motes::test {

/// A quick scene of each model, with something on its stage from the first steps.
std::vector<Scene> small_scenes();

/// Something that a user might do to this world: a slider, or a tool where particles are.
Command random_edit(const World& world, const Model& model, Random& random);

/// Applies it, and returns false if it was refused, as a wall across the only way out is.
template <class Target>
bool try_apply(Target& target, const Command& command) {
  try {
    target.apply(command);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Steps with random edits in between.
void perform(History& history, int steps, Random random);

/// A digest of the particles, the step and the model's own state.
std::uint64_t state_of(const World& world);

}  // namespace motes::test
