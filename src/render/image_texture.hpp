#pragma once

#include <memory>

#include "core/image.hpp"

namespace motes {

/// An image on the GPU, for the panels to show.
class ImageTexture {
 public:
  explicit ImageTexture(const Image& image);

  unsigned texture() const { return name_; }

 private:
  std::shared_ptr<void> owner_;
  unsigned name_;
};

}  // namespace motes
