#include "render/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "gpu/gl_capabilities.hpp"
#include "motes/error.hpp"
#include "render/backdrop_pass.hpp"
#include "render/glow.hpp"
#include "render/mark_pass.hpp"
#include "render/sprite_pass.hpp"
#include "render/trails.hpp"

namespace motes {

namespace {

/// From this count on, copying a cached picture is quicker than drawing the particles again.
constexpr std::size_t min_count_to_cache = 25'000;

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

/// Makes a target stand for one part of the camera's picture. The viewport reaches beyond it.
void bind_as_part(const RenderTarget& target, const Camera& camera, Area part) {
  target.bind();
  glViewport(-part.x, -part.y, camera.size.width, camera.size.height);
}

}  // namespace

struct Renderer::Passes {
  /// A picture off screen and its halo, which are kept from one frame to the next.
  struct Canvas {
    std::optional<RenderTarget> target;
    Glow glow;

    const RenderTarget& resized(Size size) {
      if (!target || target->size() != size) target.emplace(size, GL_RGBA8);
      return *target;
    }
  };

  explicit Passes(const DrawingBudget& budget)
      : submissions(budget), sprites(budget, submissions), marks(submissions) {}

  /// Shaders read a column as a buffer texture, and get zeros beyond the largest that there can be.
  std::size_t max_count = static_cast<std::size_t>(gl::limit(GL_MAX_TEXTURE_BUFFER_SIZE));
  Submissions submissions;
  SpritePass sprites;
  BackdropPass backdrop;
  MarkPass marks;
  Trails trails;
  Canvas for_window;
  Canvas for_captures;
  std::optional<Camera> cached_camera;  ///< Empty if `for_window` is out of date.
  std::shared_ptr<const Frame> frame;

  /// `part` is what the target holds of the camera's picture.
  void paint(const Camera& camera, Area part, bool transparent = false) {
    const Color background =
        color_of(frame->params["view.background"]).with_alpha(transparent ? 0 : 255);
    if (trails.empty()) {
      clear_to(background);
    } else {
      trails.draw(camera, background, frame->params["view.exposure"].real());
    }
    backdrop.draw(frame->drawing.backdrop, camera);
    marks.draw(frame->drawing.below, camera);
    const bool shows_sprites =
        frame->drawing.sprites.shape != Sprites::Shape::thread || trails.empty() || frame->touched;
    if (shows_sprites && frame->count <= max_count) sprites.draw_sprites(frame, camera, part);
    marks.draw(frame->drawing.above, camera);
  }

  float glow_strength() const { return frame->params["view.glow"].real(); }

  const RenderTarget& paint_on(Canvas& canvas, const Camera& camera, Area part,
                               bool transparent = false) {
    const RenderTarget& target = canvas.resized(part.size);
    bind_as_part(target, camera, part);
    paint(camera, part, transparent);
    if (glow_strength() > 0) {
      canvas.glow.build(target, camera.size);
      target.bind();
      canvas.glow.add(glow_strength());
    }
    return target;
  }

  void paint_tiles(Image& image, const Camera& camera) {
    const auto [width, height] = camera.size;
    if (glow_strength() > 0) {
      Camera small = camera;
      const int shrink = (std::max(width, height) - 1) / tile_side + 1;
      small.size = {std::max(1, width / shrink), std::max(1, height / shrink)};
      paint_on(for_captures, small, {0, 0, small.size}, image.transparent);
    }
    const RenderTarget tile({tile_side, tile_side}, GL_RGBA8);
    for (int y = 0; y < height; y += tile_side) {
      for (int x = 0; x < width; x += tile_side) {
        const Area part{x, y, {std::min(tile_side, width - x), std::min(tile_side, height - y)}};
        bind_as_part(tile, camera, part);
        paint(camera, part, image.transparent);
        if (glow_strength() > 0) for_captures.glow.add(glow_strength());
        read_into(image, part);
      }
    }
  }

  static void read_into(Image& image, Area part) {
    glPixelStorei(GL_PACK_ROW_LENGTH, image.size.width);
    glReadPixels(0, 0, part.size.width, part.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixel(part.x, part.y));
  }

  /// Glow needs the picture in a texture. A large scene is cached in one too, so that the panels
  /// can be redrawn cheaply. Null if it is quicker to paint straight into the window.
  const RenderTarget* cached_picture(const Camera& camera, Area part) {
    if (glow_strength() == 0 && frame->count < min_count_to_cache) return nullptr;
    if (cached_camera == camera && for_window.target && for_window.target->size() == part.size)
      return &*for_window.target;
    cached_camera = camera;
    return &paint_on(for_window, camera, part);
  }
};

Renderer::Renderer(const DrawingBudget& budget) : passes_(std::make_unique<Passes>(budget)) {}
Renderer::~Renderer() = default;

void Renderer::set_frame(const std::shared_ptr<const Frame>& frame, const Camera& camera) {
  const std::shared_ptr<const Frame> before = std::exchange(passes_->frame, frame);
  passes_->cached_camera.reset();
  const float decay = problem() ? 0 : frame->params["view.trail"].real();
  const bool continues = before && before->epoch == frame->epoch;
  if (decay == 0 || !continues) passes_->trails.clear();
  if (decay == 0 || frame->step == 0 || (continues && before->step == frame->step)) return;
  const auto steps = static_cast<float>(continues ? frame->step - before->step : 1);
  const Camera on_trails = Trails::limit_resolution(camera);
  const float gain = passes_->trails.begin_step(on_trails, std::pow(decay, steps));
  passes_->sprites.draw_trail(frame, on_trails, gain, passes_->trails);
}

std::optional<std::string> Renderer::problem() const {
  if (!passes_->frame || passes_->frame->count <= passes_->max_count) return std::nullopt;
  return fmt::format("this graphics driver draws at most {} particles, and there are {}",
                     with_commas(passes_->max_count), with_commas(passes_->frame->count));
}

void Renderer::end_trails() { passes_->frame.reset(); }

void Renderer::clear_window(Color color) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  clear_to(color);
}

void Renderer::draw(const Camera& camera, Area area) {
  const auto [width, height] = area.size;
  if (width <= 0 || height <= 0) return;
  // What the panels hide is not painted.
  const Area part{(camera.size.width - width) / 2, (camera.size.height - height) / 2, area.size};
  const RenderTarget* cache = passes_->cached_picture(camera, part);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glViewport(area.x - part.x, area.y - part.y, camera.size.width, camera.size.height);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, width, height);
  if (cache != nullptr) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, cache->framebuffer());
    glBlitFramebuffer(0, 0, width, height, area.x, area.y, area.x + width, area.y + height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  } else {
    passes_->paint(camera, part);
  }
  glDisable(GL_SCISSOR_TEST);
}

void Renderer::check_size(Size size) {
  if (const int limit = GlCapabilities::of_current_context().max_image_side;
      std::max(size.width, size.height) > limit) {
    throw InputError("this graphics driver draws pictures of at most " + std::to_string(limit) +
                     " pixels per side");
  }
}

Image Renderer::capture(const Camera& camera, bool transparent,
                        std::shared_ptr<const Frame> instead) {
  check_size(camera.size);
  Image image(camera.size);
  image.transparent = transparent;
  const auto current = passes_->frame;
  if (instead) passes_->frame = std::move(instead);
  if (std::max(camera.size.width, camera.size.height) > tile_side) {
    passes_->paint_tiles(image, camera);
  } else {
    const Area whole{0, 0, camera.size};
    passes_->paint_on(passes_->for_captures, camera, whole, transparent);
    Passes::read_into(image, whole);
  }
  passes_->frame = current;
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
