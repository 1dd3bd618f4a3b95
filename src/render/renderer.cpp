#include "render/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "core/text.hpp"
#include "gpu/gl_capabilities.hpp"
#include "motes/error.hpp"
#include "render/backdrop_pass.hpp"
#include "render/glow.hpp"
#include "render/mark_pass.hpp"
#include "render/sprite_pass.hpp"
#include "render/tone_mapper.hpp"
#include "render/trails.hpp"
#include "render/window_resolution.hpp"

namespace motes {

namespace {

/// From this count on, copying a cached picture is quicker than drawing the particles again.
constexpr std::size_t min_count_to_cache = 25'000;

/// Larger pictures are captured in tiles of this side, which any driver has memory for.
constexpr int tile_side = 4096;

using Clock = std::chrono::steady_clock;

/// A coarse picture that has stood for this long is drawn again in full.
constexpr std::chrono::milliseconds time_until_still{300};

Area middle_of(const Camera& camera, Size size) {
  return {(camera.size.width - size.width) / 2, (camera.size.height - size.height) / 2, size};
}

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
  /// A picture off screen and what it is made of, which are kept from one frame to the next.
  struct Canvas {
    std::optional<RenderTarget> target;
    std::optional<RenderTarget> layer;  ///< In a high-range picture, all but the background.
    Glow glow;
  };

  /// What is wanted of a picture.
  struct Request {
    const Camera& camera;
    Area part;  ///< What the target holds of the camera's picture.
    bool transparent = false;
    bool is_coarse = false;
  };

  explicit Passes(const DrawingBudget& budget)
      : submissions(budget),
        sprites(budget, submissions),
        marks(submissions),
        has_coarse_window(budget.coarse_window) {}

  /// Shaders read a column as a buffer texture, and get zeros beyond the largest that there can be.
  std::size_t max_count = static_cast<std::size_t>(gl::limit(GL_MAX_TEXTURE_BUFFER_SIZE));
  Submissions submissions;
  SpritePass sprites;
  BackdropPass backdrop;
  MarkPass marks;
  bool has_coarse_window;
  Trails trails;
  ToneMapper tone_mapper;
  Canvas for_window;
  Canvas for_captures;
  std::optional<Camera> cached_camera;  ///< Empty if `for_window` is out of date.
  Size cached_size;
  bool cached_is_coarse = false;
  Clock::time_point changed_at;
  WindowResolution resolution;
  std::shared_ptr<const Frame> frame;

  Style style() const { return Style::of(frame->params); }

  Color background_for(const Request& request) const {
    return style().background.with_alpha(request.transparent ? 0 : 255);
  }

  void paint_ground(const Request& request) {
    const Style look = style();
    if (trails.empty())
      return clear_to(look.is_high_range() ? Color{0, 0, 0, 0} : background_for(request));
    if (!look.is_high_range())
      return trails.draw(request.camera, background_for(request), look.trail_brightness);
    trails.draw_light(request.camera,
                      look.is_ink() ? -look.trail_brightness : look.trail_brightness);
  }

  void paint(const Request& request) {
    paint_ground(request);
    const Drawing& drawing = frame->drawing;
    backdrop.draw(drawing.backdrop, request.camera);
    marks.draw(drawing.below, request.camera);
    const bool is_only_trail = drawing.sprites.shape == Sprites::Shape::thread &&
                               style().figure == Style::Figure::own && !trails.empty() &&
                               !frame->touched;
    if (!is_only_trail && frame->count <= max_count)
      sprites.draw_sprites(frame, request.camera, request.part, request.is_coarse);
    marks.draw(drawing.above, request.camera);
  }

  /// Returns what it has painted on, which has neither glow nor tone mapping yet.
  const RenderTarget& paint_raw(Canvas& canvas, const Request& request) {
    const RenderTarget& raw =
        style().is_high_range()
            ? kept_as(canvas.layer, request.part.size, high_range_format(request.is_coarse))
            : kept_as(canvas.target, request.part.size, GL_RGBA8);
    raw.bind_as_part(request.camera, request.part);
    paint(request);
    return raw;
  }

  void build_glow(Canvas& canvas, const RenderTarget& raw, const Request& request) const {
    canvas.glow.build(raw, request.camera, style(), request.transparent, request.is_coarse);
  }

  /// The canvas's target must be bound, with a viewport that covers what its glow was built from.
  void finish(const Canvas& canvas, const Request& request) {
    const Style look = style();
    if (look.is_high_range()) {
      tone_mapper.draw(canvas.layer.value(), canvas.glow, look, background_for(request));
    } else if (look.glow > 0) {
      canvas.glow.add(look.glow);
    }
  }

  const RenderTarget& paint_on(Canvas& canvas, const Request& request) {
    const RenderTarget& raw = paint_raw(canvas, request);
    if (style().glow > 0) build_glow(canvas, raw, request);
    const RenderTarget& target = kept_as(canvas.target, request.part.size, GL_RGBA8);
    target.bind();
    finish(canvas, request);
    return target;
  }

  void paint_tiles(Image& image, const Camera& camera) {
    const auto [width, height] = camera.size;
    if (style().glow > 0) {
      const int shrink = (std::max(width, height) - 1) / tile_side + 1;
      const Camera small = camera.magnified(1.0 / shrink);
      const Request whole{small, {0, 0, small.size}, image.transparent};
      build_glow(for_captures, paint_raw(for_captures, whole), whole);
    }
    for (int y = 0; y < height; y += tile_side) {
      for (int x = 0; x < width; x += tile_side) {
        const Area part{x, y, {std::min(tile_side, width - x), std::min(tile_side, height - y)}};
        const Request tile{camera, part, image.transparent};
        paint_raw(for_captures, tile);
        kept_as(for_captures.target, part.size, GL_RGBA8).bind_as_part(camera, part);
        finish(for_captures, tile);
        read_into(image, part);
      }
    }
  }

  static void read_into(Image& image, Area part) {
    glPixelStorei(GL_PACK_ROW_LENGTH, image.size.width);
    glReadPixels(0, 0, part.size.width, part.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixel(part.x, part.y));
  }

  const RenderTarget& paint_coarsely(const Camera& camera, Area part) {
    // With many particles, the time goes to them and not to the pixels.
    const double factor = frame->count < min_count_to_cache ? resolution.factor() : 1;
    const Camera coarse = camera.magnified(factor);
    const Size size = Camera{.size = part.size}.magnified(factor).size;
    glFinish();
    const Clock::time_point began = Clock::now();
    const RenderTarget& picture =
        paint_on(for_window, {coarse, middle_of(coarse, size), false, true});
    glFinish();
    resolution.record(std::chrono::duration<double>(Clock::now() - began).count());
    return picture;
  }

  /// Effects need the picture in a texture. A large scene is cached in one too, so that the panels
  /// can be redrawn cheaply. Null if it is quicker to paint straight into the window.
  const RenderTarget* cached_picture(const Camera& camera, Area part) {
    const Style look = style();
    const bool has_effects = look.glow > 0 || look.is_high_range() || look.layers_depth();
    if (!has_effects && frame->count < min_count_to_cache) return nullptr;
    const bool is_current = cached_camera == camera && cached_size == part.size;
    if (!is_current) changed_at = Clock::now();
    const bool is_still = Clock::now() > changed_at + time_until_still;
    if (is_current && !(cached_is_coarse && is_still)) return &for_window.target.value();
    cached_camera = camera;
    cached_size = part.size;
    cached_is_coarse = has_coarse_window && has_effects && !is_still;
    return cached_is_coarse ? &paint_coarsely(camera, part) : &paint_on(for_window, {camera, part});
  }
};

Renderer::Renderer(const DrawingBudget& budget) : passes_(std::make_unique<Passes>(budget)) {}
Renderer::~Renderer() = default;

void Renderer::set_frame(const std::shared_ptr<const Frame>& frame, const Camera& camera) {
  const std::shared_ptr<const Frame> before = std::exchange(passes_->frame, frame);
  passes_->cached_camera.reset();
  const Style style = passes_->style();
  const float decay = problem() ? 0 : style.trail;
  // Trails of light cannot be turned into trails of ink.
  const bool continues = before && before->epoch == frame->epoch &&
                         Style::of(before->params).is_ink() == style.is_ink();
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
  const Area part = middle_of(camera, area.size);
  const RenderTarget* cache = passes_->cached_picture(camera, part);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glViewport(area.x - part.x, area.y - part.y, camera.size.width, camera.size.height);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, width, height);
  if (cache != nullptr) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, cache->framebuffer());
    const Size from = cache->size();
    glBlitFramebuffer(0, 0, from.width, from.height, area.x, area.y, area.x + width,
                      area.y + height, GL_COLOR_BUFFER_BIT,
                      from == area.size ? GL_NEAREST : GL_LINEAR);
  } else {
    passes_->paint({camera, part});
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
    passes_->paint_on(passes_->for_captures, {camera, whole, transparent});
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
