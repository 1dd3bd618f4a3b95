#pragma once

#include "motes/model.hpp"

/// What a model's declarations tell the engine. Each question is answered here and nowhere else.
namespace motes {

/// The first parameter that has the role, or null. If no parameter has `Role::count`, one with the
/// key `count` stands in for it, but the engine never changes that one after a tool.
const Param* find_role(const ParamTable& table, Param::Role role);

/// How many particles the parameters ask for, or zero if the model has no count.
std::size_t count_in(const Params& params);
/// Whether this is the key of the model's count.
bool is_count(const Params& params, std::string_view key);
/// Sets each parameter with `Role::count` to the number of particles that it stands for, as far as
/// its limits allow.
void store_counts(const ModelInfo& info, World& world);

/// The index of the column named `species`, if there is one.
std::optional<std::size_t> species_column_of(const ModelInfo& info);
/// The number of species: the side of their matrix unless that is empty, otherwise the parameter
/// with `Role::species_count`, and 1 without either.
std::size_t species_count_in(const Params& params);

/// Whether the particles have a z coordinate, and the camera orbits them.
inline bool is_3d(const ModelInfo& info) { return info.dimensions == 3; }

/// The declared scalars that every world has.
std::vector<ModelInfo::Scalar> required_scalars(const ModelInfo& info);
/// The declaration that covers a key of `World::scalars`, or null.
const ModelInfo::Scalar* find_scalar(const ModelInfo& info, std::string_view key);

/// Throws InputError unless the model can go on from a world that was read from a file: the
/// declared scalars must be there and within their limits, and `Model::adopt` must accept it.
void check_stored_world(const Model& model, const World& world);

/// The change that multiplies a number by `factor`, as far as its limits allow.
Change scaled(const Params& params, const std::string& key, double factor);

}  // namespace motes
