#include "render/renderer.hpp"

#include <algorithm>

#include "gpu/context.hpp"
#include "motes/error.hpp"
#include "render/backdrop_pass.hpp"
#include "render/glow.hpp"
#include "render/mark_pass.hpp"
#include "render/sprite_pass.hpp"
#include "render/trails.hpp"

namespace motes {

namespace {

constexpr std::size_t worth_keeping = 25'000;

/// Larger pictures are captured in tiles of this side, which any driver has memory for.
constexpr int tile_side = 4096;

void clear_to(Color color) {
  const auto [red, green, blue, alpha] = premultiplied(color);
  glClearColor(red, green, blue, alpha);
  glClear(GL_COLOR_BUFFER_BIT);
}

/// Blending leaves colors multiplied by their alpha, and files want them plain.
void unmultiply(Image& image) {
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    const int alpha = image.rgba[i + 3];
    for (std::size_t channel = i; channel < i + 3 && alpha > 0; ++channel)
      image.rgba[channel] =
          static_cast<std::uint8_t>(std::min(255, (255 * image.rgba[channel] + alpha / 2) / alpha));
  }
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

  void paint(const Camera& camera, bool transparent = false) {
    const Color background =
        color_of(frame->params["view.background"]).with_alpha(transparent ? 0 : 255);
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

  void paint_on(const Canvas& canvas, const Camera& camera, bool transparent = false) {
    canvas.bind();
    paint(camera, transparent);
    if (glow_strength() == 0) return;
    glow.gather(canvas);
    canvas.bind();
    glow.add(glow_strength());
  }

  /// A viewport that reaches beyond the canvas puts one tile of the picture on it.
  void paint_tiles(Image& image, const Camera& camera) {
    const auto [width, height] = camera.size;
    if (glow_strength() > 0) {
      Camera small = camera;
      const int shrink = (std::max(width, height) - 1) / tile_side + 1;
      small.size = {std::max(1, width / shrink), std::max(1, height / shrink)};
      paint_on(Canvas(small.size, GL_RGBA8), small, image.transparent);
    }
    const Canvas tile({tile_side, tile_side}, GL_RGBA8);
    for (int y = 0; y < height; y += tile_side) {
      for (int x = 0; x < width; x += tile_side) {
        tile.bind();
        glViewport(-x, -y, width, height);
        paint(camera, image.transparent);
        if (glow_strength() > 0) glow.add(glow_strength());
        read_into(image, x, y);
      }
    }
  }

  static void read_into(Image& image, int x, int y) {
    glPixelStorei(GL_PACK_ROW_LENGTH, image.size.width);
    glReadPixels(0, 0, std::min(tile_side, image.size.width - x),
                 std::min(tile_side, image.size.height - y), GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixel(x, y));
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
  const Camera on_trails = Trails::affordable(camera);
  const float gain = passes_->trails.begin_step(on_trails, std::pow(decay, steps));
  passes_->sprites.draw_trail(frame, on_trails, gain);
}

void Renderer::forget() { passes_->frame.reset(); }

void Renderer::clear_window(Color color) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  clear_to(color);
}

void Renderer::draw(const Camera& camera, Area area) {
  const auto [width, height] = camera.size;
  const int x = area.x + (area.size.width - width) / 2;
  const int y = area.y + (area.size.height - height) / 2;
  const Canvas* kept = passes_->kept_picture(camera);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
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
  if (const int most = GlFacts::of_current_context().largest_picture;
      std::max(size.width, size.height) > most) {
    throw InputError("this graphics driver draws pictures of at most " + std::to_string(most) +
                     " pixels a side");
  }
}

Image Renderer::capture(const Camera& camera, bool transparent,
                        std::shared_ptr<const Frame> instead) {
  check_size(camera.size);
  Image image(camera.size);
  image.transparent = transparent;
  const auto taken = std::exchange(passes_->frame, instead ? std::move(instead) : passes_->frame);
  if (std::max(camera.size.width, camera.size.height) > tile_side) {
    passes_->paint_tiles(image, camera);
  } else {
    const Canvas canvas(camera.size, GL_RGBA8);
    passes_->paint_on(canvas, camera, transparent);
    Passes::read_into(image, 0, 0);
  }
  passes_->frame = taken;
  gl::check("drawing");
  if (transparent) unmultiply(image);
  return image;
}

std::uint64_t Renderer::trail_steps(const Params& params) {
  // Bright knots of many threads still show at a thousandth of their light.
  const double decay = params["view.trail"].number();
  return decay > 0 ? static_cast<std::uint64_t>(std::log(1e-3) / std::log(decay)) + 1 : 0;
}

}  // namespace motes
