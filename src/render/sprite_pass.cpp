#include "render/sprite_pass.hpp"

#include <algorithm>

#include "gpu/gl_capabilities.hpp"

namespace motes {
namespace {

/// If the worst case needs more submissions than this, it is worth finding out what is in view.
constexpr std::size_t max_blind_submissions = 16;

/// Copying trails from the CPU costs about as much as one triangle for so many pixels.
constexpr std::size_t copied_pixels_per_triangle = 200;

Figures::Kind kind_of_figure(const Style& style, const Sprites& sprites) {
  switch (style.figure) {
    case Style::Figure::disc: return Figures::Kind::disc;
    case Style::Figure::soft: return Figures::Kind::soft;
    case Style::Figure::sphere: return Figures::Kind::sphere;
    case Style::Figure::streak: return Figures::Kind::streak;
    case Style::Figure::liquid: return Figures::Kind::drop;
    case Style::Figure::own: break;
  }
  return sprites.shape == Sprites::Shape::dart ? Figures::Kind::dart : Figures::Kind::disc;
}

std::size_t cost_of(const FigureRun& run) { return run.pixels + cost_of_triangle * run.count; }

/// Joins runs that follow one another, as far as they fit into one submission.
std::vector<FigureRun> joined(std::span<const FigureRun> runs, std::size_t max_cost) {
  std::vector<FigureRun> longer;
  for (const FigureRun& run : runs) {
    FigureRun* const last = longer.empty() ? nullptr : &longer.back();
    if (last != nullptr && last->shift == run.shift && last->first + last->count == run.first &&
        cost_of(*last) + cost_of(run) <= max_cost) {
      last->count += run.count;
      last->pixels += run.pixels;
    } else {
      longer.push_back(run);
    }
  }
  return longer;
}

/// While it lives, the viewport reaches beyond the picture, so that triangles on the picture's edge
/// need no clipping. One clipped triangle makes Mesa's software driver five times slower at setting
/// up the thousand around it.
class GuardBand {
 public:
  explicit GuardBand(const gl::Program& program) {
    glGetIntegerv(GL_VIEWPORT, picture_.data());
    std::array<GLint, 2> max_size{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, max_size.data());
    const auto [x, y, width, height] = picture_;
    const int margin =
        std::clamp(std::min(max_size[0] - width, max_size[1] - height) / 2, 0, max_margin);
    glViewport(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    const auto share = [&](int side) {
      return static_cast<float>(side) / static_cast<float>(side + 2 * margin);
    };
    glUniform2f(program["viewport_share"], share(width), share(height));
  }
  ~GuardBand() { glViewport(picture_[0], picture_[1], picture_[2], picture_[3]); }
  GuardBand(const GuardBand&) = delete;
  GuardBand& operator=(const GuardBand&) = delete;

 private:
  static constexpr int max_margin = 256;

  std::array<GLint, 4> picture_{};
};

}  // namespace

SpritePass::SpritePass(const DrawingBudget& budget, Submissions& submissions)
    : budget_(budget), submissions_(submissions) {
  const GlCapabilities context = GlCapabilities::of_current_context();
  if (!context.computes) return;
  splatter_.emplace(std::min(budget.splat_bytes, context.max_buffer_bytes));
  if (budget.trails_on_cpu) trail_painter_.emplace();
}

void SpritePass::draw_sprites(const std::shared_ptr<const Frame>& frame, const Camera& camera,
                              Area part, bool is_coarse) {
  const Sprites& sprites = frame->drawing.sprites;
  if (sprites.shape == Sprites::Shape::none || frame->count == 0) return;
  columns_.load(frame);
  const Style style = Style::of(frame->params);
  const Figures::Kind kind = kind_of_figure(style, sprites);
  if (kind == Figures::Kind::drop) {
    if (!liquid_) liquid_.emplace();
    return liquid_->draw(camera, part, sprites.radius, is_coarse,
                         [&](const Camera& on_field, Area field_part) {
                           draw({kind, *frame, columns_, on_field, field_part});
                         });
  }
  Figures figures{kind, *frame, columns_, camera, part};
  if (figures.adds_light()) {
    figures.gain = style.is_ink() ? -1 : 1;
  } else if (camera.is_3d && style.layers_depth()) {
    depth_order_.sort(*frame, camera);
    figures.order = &depth_order_;
  }
  blend(Blend::over);
  draw(figures);
}

void SpritePass::draw_trail(const std::shared_ptr<const Frame>& frame, const Camera& camera,
                            float light, Trails& trails) {
  if (frame->count == 0) return;
  columns_.load(frame);
  const Figures figures{Figures::Kind::trail,
                        *frame,
                        columns_,
                        camera,
                        {0, 0, camera.size},
                        light * frame->drawing.sprites.trail_light};
  if (trail_painter_ && frame->count * copied_pixels_per_triangle > camera.size.area())
    return trail_painter_->paint(figures, trails.pixels());
  trails.bind();
  blend(Blend::add);
  draw(figures);
}

void SpritePass::draw(const Figures& figures) {
  const std::size_t count = figures.frame.count;
  std::vector<FigureRun> runs;
  if (splatter_ && count >= budget_.min_count_to_splat && figures.kind != Figures::Kind::drop) {
    runs = splatter_->splat(figures, submissions_);
  } else {
    const std::size_t pixels = count * figures.max_footprint();
    for (const Vec3 shift : figures.tiling.shifts) runs.push_back({shift, 0, count, pixels});
    if (splatter_ && runs.size() * pixels / max_blind_submissions > budget_.pixels)
      runs = splatter_->find_visible(figures, submissions_);
  }
  if (!runs.empty()) draw_triangles(figures, joined(runs, budget_.pixels));
}

void SpritePass::draw_triangles(const Figures& figures, std::span<const FigureRun> runs) {
  const std::string functions = "#version 330 core\n" + figures.glsl();
  const gl::Program& program =
      programs_.get({{GL_VERTEX_SHADER, functions + gl::shader_text("sprite.vert")},
                     {GL_FRAGMENT_SHADER, functions + gl::shader_text("sprite.frag")}});
  figures.use(program);
  glUniform1f(program["gain"], figures.gain);
  glUniform1f(program["cover"], figures.adds_light() ? 0 : 1);
  glBindVertexArray(no_attributes_.name());
  const GuardBand guard_band(program);
  const std::size_t max_cost_each = figures.max_footprint() + cost_of_triangle;
  std::optional<Vec3> shift;
  for (const FigureRun& run : runs) {
    if (shift != run.shift) set_projection(program, figures.camera, run.shift);
    shift = run.shift;
    const std::size_t slice =
        cost_of(run) <= budget_.pixels ? run.count : submissions_.room_for(max_cost_each);
    for (std::size_t done = 0; done < run.count; done += slice) {
      const std::size_t count = std::min(slice, run.count - done);
      submissions_.spend(std::min(cost_of(run), count * max_cost_each));
      glDrawArrays(GL_TRIANGLES, static_cast<GLint>(3 * (run.first + done)),
                   static_cast<GLsizei>(3 * count));
    }
  }
}

}  // namespace motes
