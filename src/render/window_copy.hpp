#pragma once

#include <memory>

#include "core/image.hpp"

namespace motes {

/// Keeps what has been drawn into the window, so that it can fade over what is drawn next.
class WindowCopy {
 public:
  /// Returns the texture, whose first row is the bottom one.
  unsigned copy(Size window);

 private:
  std::shared_ptr<void> owner_;
  unsigned name_ = 0;
  Size size_;
};

}  // namespace motes
