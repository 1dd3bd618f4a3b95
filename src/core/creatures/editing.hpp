#pragma once

#include "core/creatures/commands.hpp"
#include "motes/creatures.hpp"

/// Carries out the commands on selections. Recordings run through here again, so the arithmetic is
/// part of the file format. A command that is refused throws InputError, and changes no particle.
namespace motes {

/// Throws InputError for a model whose particles cannot be selected.
const CreatureHost& require_creature_host(const Model& model);

void edit_selection(const Model& model, World& world, const EditSelection& command);

/// The new particles get the last rows and the highest ids.
void paste_particles(const Model& model, World& world, const Paste& command);

}  // namespace motes
