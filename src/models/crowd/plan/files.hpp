#pragma once

#include "core/image.hpp"
#include "motes/model.hpp"

/// Floor plans from files. Each reader also puts a crowd on the plan, so that it runs at once.
namespace motes::crowd {

/// A walkable area in meters, as WKT.
FileFormat wkt_format();

/// The changes that make a picture the floor plan of a scene with these parameters. Dark pixels are
/// walls, and green ones exits. Throws InputError if it has no walls, or too many.
/// With `keeps_scale`, their `plan_scale` is the meters per pixel; otherwise that is guessed.
std::vector<Change> plan_from_picture(const Image& picture, const Params& params,
                                      bool keeps_scale = false);

}  // namespace motes::crowd
