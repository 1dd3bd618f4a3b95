#include "render/sprite_columns.hpp"

#include <fmt/core.h>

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

struct InputName {
  const char* name;
  int without_column;
};

constexpr std::array<InputName, SpriteColumns::input_count> input_names{{{"x", 0},
                                                                         {"y", 0},
                                                                         {"z", 0},
                                                                         {"vx", 0},
                                                                         {"vy", 0},
                                                                         {"vz", 0},
                                                                         {"tint_value", 0},
                                                                         {"opacity", 1},
                                                                         {"scale", 1},
                                                                         {"accented", 0}}};

/// The column behind each of `input_names`, if it has one.
std::array<std::optional<std::size_t>, SpriteColumns::input_count> input_columns(
    const Frame& frame) {
  const Sprites& sprites = frame.drawing.sprites;
  const std::size_t dimensions = frame.model->info().dimensions;
  std::array<std::optional<std::size_t>, SpriteColumns::input_count> columns{};
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    columns[axis] = axis;
    if (frame.shows_velocity()) columns[3 + axis] = dimensions + axis;
  }
  if (sprites.tint == Sprites::Tint::ramp || sprites.tint == Sprites::Tint::index)
    columns[6] = sprites.column;
  columns[7] = sprites.opacity_column;
  columns[8] = sprites.scale_column;
  columns[9] = sprites.accent_column;
  return columns;
}

std::string reader_glsl(InputName input, bool has_column) {
  if (!has_column)
    return fmt::format("float {}_of(int row) {{ return {}.0; }}\n", input.name,
                       input.without_column);
  return fmt::format(
      "uniform samplerBuffer {0}_column;\n"
      "float {0}_of(int row) {{ return texelFetch({0}_column, row).r; }}\n",
      input.name);
}

}  // namespace

void SpriteColumns::Input::attach(const Frame& frame, std::size_t column) {
  const std::size_t bytes = sizeof(float) * frame.count;
  glBindTexture(GL_TEXTURE_BUFFER, texture.name());
  if (frame.device) {
    glTexBufferRange(GL_TEXTURE_BUFFER, GL_R32F, frame.device->buffer,
                     static_cast<GLintptr>(sizeof(float) * frame.device->stride * column),
                     static_cast<GLsizeiptr>(bytes));
  } else {
    upload(uploaded, std::as_bytes(frame.particles[column]));
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, uploaded.name());
  }
}

SpriteColumns::~SpriteColumns() {
  if (frame_ && frame_->device) frame_->device->release();
}

void SpriteColumns::load(const std::shared_ptr<const Frame>& frame) {
  if (frame == frame_) return;
  if (frame_ && frame_->device) frame_->device->release();
  if (frame->device) frame->device->await();
  const auto columns = input_columns(*frame);
  glsl_ = fmt::format("const int tint = {};\n", static_cast<int>(frame->drawing.sprites.tint));
  for (std::size_t i = 0; i < input_count; ++i) {
    const std::optional<std::size_t> column = columns[i];
    if (column) inputs_[i].attach(*frame, *column);
    inputs_[i].has_column = column.has_value();
    glsl_ += reader_glsl(input_names[i], column.has_value());
  }
  load_palette(frame->drawing.sprites);
  frame_ = frame;
}

void SpriteColumns::load_palette(const Sprites& sprites) {
  // Replacing a texture that is in use can make the driver wait.
  if (frame_ && frame_->drawing.sprites.palette == sprites.palette &&
      frame_->drawing.sprites.tint == sprites.tint)
    return;
  glBindTexture(GL_TEXTURE_2D, palette_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, palette_size, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               palette_entries(sprites).data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void SpriteColumns::bind(const gl::Program& program) const {
  GLint unit = 0;  // The palette has the first.
  for (std::size_t i = 0; i < input_count; ++i) {
    if (!inputs_[i].has_column) continue;
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(++unit));
    glBindTexture(GL_TEXTURE_BUFFER, inputs_[i].texture.name());
    glUniform1i(program[fmt::format("{}_column", input_names[i].name).c_str()], unit);
  }
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, palette_.name());

  const Sprites& sprites = frame_->drawing.sprites;
  glUniform1f(program["radius"], sprites.radius);
  glUniform1f(program["trail_length"], sprites.trail_length);
  glUniform3fv(program["accent"], 1, levels_of(sprites.accent).data());
  glUniform2f(program["tint_range"], static_cast<float>(sprites.range.min),
              static_cast<float>(sprites.range.max));
}

}  // namespace motes
