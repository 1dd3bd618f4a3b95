#include "render/renderer.hpp"

#include <algorithm>

#include "motes/error.hpp"
#include "render/backdrop_pass.hpp"
#include "render/glow.hpp"
#include "render/mark_pass.hpp"
#include "render/sprite_pass.hpp"
#include "render/trails.hpp"

namespace motes {

namespace {

constexpr std::size_t worth_keeping = 25'000;

void clear_to(Color color) {
  const auto [red, green, blue] = levels_of(color);
  glClearColor(red, green, blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

struct Renderer::Passes {
  SpritePass sprites;
  BackdropPass backdrop;
  MarkPass marks;
  Trails trails;
  Glow glow;
  std::optional<Canvas> kept;
  std::optional<Camera> kept_from;  ///< Empty if `kept` is out of date.
  std::shared_ptr<const Frame> frame;

  void paint(const Camera& camera) {
    const Color background = color_of(frame->params["view.background"]);
    if (trails.empty()) {
      clear_to(background);
    } else {
      trails.draw(camera, background, frame->params["view.exposure"].real());
    }
    backdrop.draw(frame->drawing.backdrop, camera);
    marks.draw(frame->drawing.below, camera);
    if (frame->drawing.sprites.shape != Sprites::Shape::thread || trails.empty() ||
        frame->touched) {
      sprites.draw_sprites(frame, camera);
    }
    marks.draw(frame->drawing.above, camera);
  }

  float glow_strength() const { return frame->params["view.glow"].real(); }

  void paint_on(const Canvas& canvas, const Camera& camera) {
    canvas.bind();
    paint(camera);
    if (glow_strength() > 0) glow.apply(canvas, glow_strength());
  }

  /// Glow needs the picture on a canvas. A large scene is kept on one too, so that the panels can
  /// be drawn again without it. Null if it is quicker to paint straight into the window.
  const Canvas* kept_picture(const Camera& camera) {
    if (glow_strength() == 0 && frame->count < worth_keeping) return nullptr;
    if (!kept || kept->size() != camera.size) kept.emplace(camera.size, GL_RGBA8);
    if (std::exchange(kept_from, camera) != camera) paint_on(*kept, camera);
    return &*kept;
  }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

void Renderer::take(const std::shared_ptr<const Frame>& frame, const Camera& camera) {
  const std::shared_ptr<const Frame> before = std::exchange(passes_->frame, frame);
  passes_->kept_from.reset();
  const float decay = frame->params["view.trail"].real();
  const bool continues = before && before->epoch == frame->epoch;
  if (decay == 0 || !continues) passes_->trails.clear();
  if (decay == 0 || frame->step == 0 || (continues && before->step == frame->step)) return;
  const auto steps = static_cast<float>(continues ? frame->step - before->step : 1);
  const float gain = passes_->trails.begin_step(camera, std::pow(decay, steps));
  passes_->sprites.draw_trail(frame, camera, gain);
}

void Renderer::draw(const Camera& camera, Area area, Color surround) {
  const auto [width, height] = camera.size;
  const int x = area.x + (area.size.width - width) / 2;
  const int y = area.y + (area.size.height - height) / 2;
  const Canvas* kept = passes_->kept_picture(camera);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  clear_to(surround);
  glViewport(x, y, width, height);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, area.size.width, area.size.height);
  if (kept != nullptr) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, kept->framebuffer());
    glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  } else {
    passes_->paint(camera);
  }
  glDisable(GL_SCISSOR_TEST);
}

void Renderer::check_size(Size size) {
  if (const int most = gl::limit(GL_MAX_TEXTURE_SIZE); std::max(size.width, size.height) > most) {
    throw InputError("this graphics driver draws pictures of at most " + std::to_string(most) +
                     " pixels a side");
  }
}

Image Renderer::capture(const Camera& camera) {
  check_size(camera.size);
  const auto [width, height] = camera.size;
  const Canvas canvas(camera.size, GL_RGBA8);
  passes_->paint_on(canvas, camera);
  Image image{camera.size, std::vector<std::uint8_t>(3 * static_cast<std::size_t>(width) *
                                                     static_cast<std::size_t>(height))};
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, image.rgb.data());
  gl::check("drawing");
  return image;
}

std::uint64_t Renderer::trail_steps(const Params& params) {
  // Bright knots of many threads still show at a thousandth of their light.
  const double decay = params["view.trail"].number();
  return decay > 0 ? static_cast<std::uint64_t>(std::log(1e-3) / std::log(decay)) + 1 : 0;
}

}  // namespace motes
