#pragma once

#include <string>
#include <vector>

#include "io/files.hpp"
#include "motes/scene.hpp"

namespace motes {

/// Whether the text has a header that names the columns x and y.
bool is_particle_table(std::string_view text);

/// Throws InputError, naming the line, if the text is not a table of this model's particles.
/// Columns that the model does not have are ignored, with a warning. `species_name` is what the
/// table calls the column of species.
ParticleTable parse_particle_csv(std::string_view text, const Model& model,
                                 std::vector<std::string>& warnings,
                                 const std::string& species_name = "species");

/// Makes the scene start from the particles in a file, and returns any warnings.
std::vector<std::string> start_from_csv(Scene& scene, const Path& path);

void write_particle_csv(const Path& path, const Model& model, const Particles& particles);

}  // namespace motes
