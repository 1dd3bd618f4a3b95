#pragma once

#include <string_view>

namespace motes {

/// What a JPEG says about itself that its decoder ignores.
struct JpegOutline {
  int orientation = 1;    ///< As in EXIF, from 1 to 8. With 1 the rows are stored upright.
  bool is_whole = false;  ///< Whether its pixels are followed by the marker of its end.
};

/// It takes any bytes. A damaged EXIF block counts as none.
JpegOutline outline_of_jpeg(std::string_view bytes);

}  // namespace motes
