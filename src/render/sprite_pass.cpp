#include "render/sprite_pass.hpp"

#include <algorithm>

namespace motes {
namespace {

constexpr std::size_t palette_size = 256;

/// An index picks a color as it is; a ramp blends them.
std::array<Color, palette_size> palette_entries(const Sprites& sprites) {
  std::array<Color, palette_size> entries{};
  const std::vector<Color>& colors = sprites.palette;
  for (std::size_t i = 0; i < palette_size && !colors.empty(); ++i) {
    const float place = static_cast<float>(i * (colors.size() - 1)) / (palette_size - 1);
    const auto below = static_cast<std::size_t>(place);
    entries[i] = sprites.tint == Sprites::Tint::index
                     ? colors[i % colors.size()]
                     : mixed(colors[below], colors[std::min(below + 1, colors.size() - 1)],
                             place - static_cast<float>(below));
  }
  return entries;
}

/// The column behind each attribute of sprite.glsl, if it has one.
std::array<std::optional<std::size_t>, 10> attribute_columns(const Frame& frame) {
  const Sprites& sprites = frame.drawing.sprites;
  const std::size_t dimensions = frame.model->info().dimensions;
  std::array<std::optional<std::size_t>, 10> columns{};
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    columns[axis] = axis;
    columns[3 + axis] = dimensions + axis;
  }
  if (sprites.tint == Sprites::Tint::ramp || sprites.tint == Sprites::Tint::index)
    columns[6] = sprites.column;
  columns[7] = sprites.opacity_column;
  columns[8] = sprites.scale_column;
  columns[9] = sprites.accent_column;
  return columns;
}

struct Tiling {
  Vec3 corner{};
  Vec3 size{};
  std::vector<Vec3> shifts{Vec3{}};
};

/// Copies of a wrapped world that fill the picture, up to eight each way.
Tiling tiling_of(const Drawing& drawing, const Camera& camera) {
  if (!drawing.tiles || !drawing.bounds) return {};
  const Vec3 size = drawing.bounds->size();
  const auto half_view = [&](int pixels, float period) {
    return std::min(
        static_cast<float>(pixels) / 2 / camera.pixels_per_unit() + drawing.sprites.radius,
        4 * period);
  };
  const Vec3 half{half_view(camera.size.width, size.x), half_view(camera.size.height, size.y)};
  Tiling tiling{camera.center - half, size, {}};
  for (int row = 0; static_cast<float>(row) * size.y < 2 * half.y; ++row) {
    for (int column = 0; static_cast<float>(column) * size.x < 2 * half.x; ++column) {
      tiling.shifts.push_back(
          {static_cast<float>(column) * size.x, static_cast<float>(row) * size.y});
    }
  }
  return tiling;
}

}  // namespace

SpritePass::SpritePass()
    : sprites_(drawing_program({"projection.glsl", "sprite.glsl", "sprite.vert"}, "sprite.frag")),
      trail_(drawing_program({"projection.glsl", "sprite.glsl", "trail.vert"}, "trail.frag")) {}

void SpritePass::load(const Frame& frame) {
  const auto columns = attribute_columns(frame);
  const std::size_t column_bytes =
      sizeof(float) * (frame.device ? frame.device->stride : frame.count);
  if (frame.device) {
    frame.device->await();
  } else {
    const auto used = std::count_if(columns.begin(), columns.end(),
                                    [](auto column) { return column.has_value(); });
    columns_.allocate(column_bytes * static_cast<std::size_t>(used), nullptr, GL_STREAM_DRAW);
  }
  glBindBuffer(GL_ARRAY_BUFFER, frame.device ? frame.device->buffer : columns_.name());
  std::size_t uploaded = 0;
  for (GLuint attribute = 0; attribute < columns.size(); ++attribute) {
    const std::optional<std::size_t> column = columns[attribute];
    if (!column) {
      glDisableVertexAttribArray(attribute);
      continue;
    }
    const std::size_t offset = column_bytes * (frame.device ? *column : uploaded++);
    if (!frame.device) columns_.write(offset, column_bytes, frame.particles[*column].data());
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, 1, GL_FLOAT, GL_FALSE, 0, gl::offset(offset));
    glVertexAttribDivisor(attribute, 1);
  }
  // Replacing a texture that is in use can make the driver wait.
  const Sprites& sprites = frame.drawing.sprites;
  if (loaded_ && loaded_->drawing.sprites.palette == sprites.palette &&
      loaded_->drawing.sprites.tint == sprites.tint)
    return;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, palette_size, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               palette_entries(sprites).data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void SpritePass::draw(const gl::Program& program, const std::shared_ptr<const Frame>& frame,
                      const Camera& camera) {
  if (frame->count == 0) return;
  glBindVertexArray(attributes_.name());
  glBindTexture(GL_TEXTURE_2D, palette_.name());
  if (frame != loaded_) load(*frame);
  loaded_ = frame;
  // What the attributes without a column read: no depth, and full opacity and scale.
  for (const GLuint attribute : {2U, 5U, 6U, 9U}) glVertexAttrib1f(attribute, 0);
  for (const GLuint attribute : {7U, 8U}) glVertexAttrib1f(attribute, 1);

  const Sprites& sprites = frame->drawing.sprites;
  glUniform1f(program["radius"], sprites.radius);
  glUniform3fv(program["accent"], 1, levels_of(sprites.accent).data());
  glUniform1i(program["tint"], static_cast<GLint>(sprites.tint));
  glUniform2f(program["tint_range"], static_cast<float>(sprites.range.min),
              static_cast<float>(sprites.range.max));
  const Tiling tiling = tiling_of(frame->drawing, camera);
  glUniform4f(program["tile"], tiling.corner.x, tiling.corner.y, tiling.size.x, tiling.size.y);
  for (const Vec3 shift : tiling.shifts) {
    set_projection(program, camera, shift);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, static_cast<GLsizei>(frame->count));
  }
}

void SpritePass::draw_sprites(const std::shared_ptr<const Frame>& frame, const Camera& camera) {
  const Sprites::Shape shape = frame->drawing.sprites.shape;
  if (shape == Sprites::Shape::none) return;
  blend(Blend::over);
  sprites_.use();
  glUniform1i(sprites_["darts"], shape == Sprites::Shape::dart ? 1 : 0);
  draw(sprites_, frame, camera);
}

void SpritePass::draw_trail(const std::shared_ptr<const Frame>& frame, const Camera& camera,
                            float light) {
  blend(Blend::add);
  trail_.use();
  glUniform1f(trail_["light"], light * frame->drawing.sprites.trail_light);
  glUniform1f(trail_["trail_length"], frame->drawing.sprites.trail_length);
  draw(trail_, frame, camera);
}

}  // namespace motes
