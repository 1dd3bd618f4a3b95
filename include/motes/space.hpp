#pragma once

#include "motes/model.hpp"

/// For a model that has a variant for two dimensions and one for three.
namespace motes {

/// The parameter `dimensions`, as the variant with so many declares it.
Param dimensions_param(std::size_t dimensions);
/// The value of that parameter.
std::size_t dimensions_in(const Params& params);
/// For `Model::settle`: throws InputError unless the parameters ask for this variant.
void require_dimensions(const ModelInfo& info, const Params& params);

/// The columns of the position and the velocity: `x`, `y`, `vx` and `vy`, or also `z` and `vz`.
std::vector<Column> motion_columns(std::size_t dimensions);

/// The side of a square or a cube with this area or volume. Unlike the C library's cube root, it
/// gives the same bits on every machine.
double side_of(double volume, std::size_t dimensions);

/// A point that is uniform within the unit sphere.
Vec3 in_ball(Random& random);

}  // namespace motes
