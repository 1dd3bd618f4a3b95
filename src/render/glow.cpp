#include "render/glow.hpp"

#include <algorithm>

namespace motes {
namespace {

/// The levels run down to this many pixels, so the halo is the same share of any picture.
constexpr int min_side = 16;
constexpr std::size_t blended_levels = 3;

}  // namespace

void Glow::build(const RenderTarget& picture, Size whole) {
  if (picture.size() != size_ || whole != whole_) {
    size_ = picture.size();
    whole_ = whole;
    levels_.clear();
    for (int shrink = 4; std::min(whole.width, whole.height) / shrink >= min_side; shrink *= 2) {
      levels_.emplace_back(
          Size{std::max(1, size_.width / shrink), std::max(1, size_.height / shrink)}, GL_RGBA8);
    }
  }
  if (levels_.empty()) return;

  blend(Blend::replace);
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    levels_[i].bind();
    blur_.run(i == 0 ? picture : levels_[i - 1], 1);
  }
  // On the way back up, each of the coarsest levels keeps half of its own, sharper, picture.
  glBlendColor(0, 0, 0, 0.5f);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_CONSTANT_ALPHA);
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    if (i + blended_levels >= levels_.size()) {
      glEnable(GL_BLEND);
    } else {
      glDisable(GL_BLEND);
    }
    levels_[i - 1].bind();
    blur_.run(levels_[i], 1);
  }
}

void Glow::add(float strength) const {
  if (levels_.empty()) return;
  blend(Blend::screen);
  copy_.run(levels_.front(), strength);
}

}  // namespace motes
