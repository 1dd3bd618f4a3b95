#include "render/glow.hpp"

#include <algorithm>

namespace motes {
namespace {

/// The finest and the coarsest level that show have this many pixels along the frame's shorter
/// side. A large picture has finer ones too, which only carry the halo down and up smoothly.
constexpr double finest_side = 180;
constexpr std::size_t shown_levels = 4;
/// Four samples between texels can average so many pixels each way.
constexpr double max_shrink = 4;

std::vector<Size> level_sizes(Size picture, Size frame) {
  double factor = finest_side / std::min(frame.width, frame.height);
  std::size_t count = shown_levels;
  for (; factor * max_shrink < 1; factor *= 2) ++count;
  std::vector<Size> sizes;
  for (; sizes.size() < count; factor /= 2) {
    const auto side = [&](int pixels) {
      return std::clamp(static_cast<int>(pixels * factor), 1, pixels);
    };
    sizes.push_back({side(picture.width), side(picture.height)});
  }
  return sizes;
}

}  // namespace

void Glow::make_levels(Size picture, Size frame, GLenum format) {
  const std::vector<Size> sizes = level_sizes(picture, frame);
  if (std::ranges::equal(sizes, levels_, {}, {}, &RenderTarget::size) &&
      levels_.front().format() == format)
    return;
  levels_.clear();
  for (const Size size : sizes) levels_.emplace_back(size, format);
}

void Glow::resample(std::size_t from, std::size_t to) const {
  const bool both_show = std::min(from, to) + shown_levels >= levels_.size();
  levels_[to].bind();
  (both_show ? blur_ : copy_).run(levels_[from], 1);
}

void Glow::build(const RenderTarget& picture, const Camera& camera, const Style& style,
                 bool transparent, bool is_coarse) {
  const bool is_high_range = style.is_high_range();
  make_levels(picture.size(), camera.framed(), is_coarse && !is_high_range ? GL_RGBA8 : GL_RGBA16F);
  darkens_ = is_high_range ? style.is_ink() : is_pale(style.background) && !transparent;

  blend(Blend::replace);
  const RenderTarget& first = levels_.front();
  first.bind();
  const gl::Program& program = extract_.program();
  program.use();
  const bool has_background = !is_high_range && !transparent;
  glUniform3fv(program["background"], 1,
               levels_of(has_background ? style.background : Color{}).data());
  glUniform1f(program["paper"], style.is_ink() ? 1 : 0);
  glUniform2f(program["target_pixel"], 1 / static_cast<float>(first.size().width),
              1 / static_cast<float>(first.size().height));
  extract_.run(picture, darkens_ ? -1 : 1);
  for (std::size_t i = 1; i < levels_.size(); ++i) resample(i - 1, i);

  // On the way back up, each level that shows keeps half of its own, sharper, picture.
  glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, 0.5f);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_CONSTANT_ALPHA);
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    if (i + shown_levels == levels_.size()) blend(Blend::replace);
    resample(i, i - 1);
  }

  if (!is_coarse || !is_high_range) return coarse_halo_.reset();
  // A software driver enlarges 8 bits several times as fast as floats.
  kept_as(coarse_halo_, levels_.front().size(), GL_RGBA8).bind();
  blend(Blend::replace);
  copy_.run(levels_.front(), 1);
}

void Glow::add(float strength) const {
  blend(darkens_ ? Blend::darken : Blend::screen);
  add_.program().use();
  glUniform1f(add_.program()["cover"], darkens_ ? 0 : 1);
  add_.run(halo(), strength);
}

}  // namespace motes
