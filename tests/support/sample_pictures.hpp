#pragma once

#include <string>

/// Both pictures are stored as 64 by 32 white pixels, with the top left quarter red and the bottom
/// left quarter blue.
namespace motes::test {

std::string sample_png();
/// With an EXIF block that gives this orientation, in either byte order.
std::string sample_jpeg(int orientation, bool big_endian);

}  // namespace motes::test
