#pragma once

#include "core/image.hpp"
#include "motes/scene.hpp"
#include "motes/shape.hpp"

namespace motes {

/// The opaque part of a picture, or its dark part if it is opaque all over, in its main colors.
/// Throws InputError if there is no such part.
Mask mask_of(const Image& picture, std::size_t max_colors = Mask::max_colors);

/// Whether `changes_for_picture` can do anything for the scene.
bool takes_picture(const Scene& scene);

/// The edit that has a scene's particles take the picture's shape, or that makes it the crowd's
/// floor plan. The plan's scale is guessed unless it `keeps_scale`. Throws InputError if the scene
/// or the picture does not suit.
std::vector<Change> changes_for_picture(const Image& picture, const Scene& scene,
                                        bool keeps_scale = false);

}  // namespace motes
