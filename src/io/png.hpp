#pragma once

#include "core/image.hpp"
#include "io/files.hpp"

namespace motes {

void write_png(const Path& path, const Image& image);

}  // namespace motes
