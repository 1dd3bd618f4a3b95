#include "render/splatter.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace motes {
namespace {

constexpr std::size_t particles_per_group = 256;
/// OpenGL guarantees no more.
constexpr std::size_t max_groups_per_dispatch = 65'535;
/// The most pixels that one thread visits.
constexpr std::size_t max_splat_footprint = 128;
/// A group's leftover pixels are counted in blocks, so that they fit a word in any picture.
constexpr std::size_t pixels_per_block = 64;
/// A splatted pixel takes up to eight atomic operations, so it counts as this many of a triangle's.
constexpr std::size_t cost_of_splatted_pixel = 4;

constexpr std::size_t word_bytes = sizeof(GLuint);

static_assert(max_particles <= 1 << 25, "splat.glsl has 25 bits for a particle's row");

std::size_t groups_for(std::size_t count) {
  return (count + particles_per_group - 1) / particles_per_group;
}

std::size_t words_per_pixel(const Figures& figures) { return figures.adds_light() ? 4 : 9; }

std::string sums_glsl(const Figures& figures) {
  return fmt::format(
             "#version 430 core\n"
             "#define group_size {}\n"
             "const uint pixels_per_block = {}u;\n"
             "const bool adds_light = {};\n"
             "const int words_per_pixel = {};\n",
             particles_per_group, pixels_per_block, figures.adds_light(),
             words_per_pixel(figures)) +
         gl::shader_text("splat.glsl");
}

void set_band(const gl::Program& program, Area band) {
  glUniform4i(program["band"], band.x, band.y, band.x + band.size.width, band.y + band.size.height);
}

}  // namespace

std::vector<FigureRun> Splatter::splat(const Figures& figures, Submissions& submissions) {
  const auto [width, height] = figures.part.size;
  const std::size_t row_bytes = word_bytes * words_per_pixel(figures) * Size{width, 1}.area();
  const int band_height = std::max(1, static_cast<int>(max_bytes_ / row_bytes));
  for (int y = 0; y < height; y += band_height) {
    const Area band{figures.part.x, figures.part.y + y, {width, std::min(band_height, height - y)}};
    const std::size_t bytes = row_bytes * static_cast<std::size_t>(band.size.height);
    sums_.reserve(bytes);
    sums_.zero(bytes);
    accumulate(figures, band, max_splat_footprint, submissions);
    submissions.spend(band.size.area());
    resolve(figures, band);
  }
  return read_leftovers(figures);
}

std::vector<FigureRun> Splatter::find_visible(const Figures& figures, Submissions& submissions) {
  sums_.reserve(0);
  accumulate(figures, {}, 0, submissions);
  return read_leftovers(figures);
}

void Splatter::accumulate(const Figures& figures, Area band, std::size_t max_footprint,
                          Submissions& submissions) {
  const gl::Program& program = programs_.get(
      {{GL_COMPUTE_SHADER, sums_glsl(figures) + figures.glsl() + gl::shader_text("splat.comp")}});
  figures.use(program);
  set_band(program, band);
  glUniform1i(program["max_footprint"], static_cast<GLint>(max_footprint));

  const std::size_t count = figures.frame.count;
  const std::vector<Vec3>& shifts = figures.tiling.shifts;
  if (const std::size_t bytes = word_bytes * groups_for(count) * shifts.size();
      bytes > leftovers_.size())
    leftovers_.allocate(std::bit_ceil(bytes), nullptr, GL_STREAM_READ);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, sums_.name());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, leftovers_.name());
  const std::size_t group_cost = particles_per_group * (cost_of_splatted_pixel * max_footprint + 1);
  const std::size_t slice =
      particles_per_group * std::min(submissions.room_for(group_cost), max_groups_per_dispatch);
  for (std::size_t copy = 0; copy < shifts.size(); ++copy) {
    set_projection(program, figures.camera, shifts[copy]);
    glUniform1i(program["first_leftover"], static_cast<GLint>(copy * groups_for(count)));
    for (std::size_t first = 0; first < count; first += slice) {
      const std::size_t groups = groups_for(std::min(slice, count - first));
      submissions.spend(groups * group_cost);
      glUniform2i(program["rows"], static_cast<GLint>(first), static_cast<GLint>(count));
      glDispatchCompute(static_cast<GLuint>(groups), 1, 1);
    }
  }
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void Splatter::resolve(const Figures& figures, Area band) {
  const gl::Program& program =
      programs_.get({{GL_VERTEX_SHADER, "#version 430 core\n" + gl::shader_text("screen.vert")},
                     {GL_FRAGMENT_SHADER, sums_glsl(figures) + gl::shader_text("splat.frag")}});
  program.use();
  set_band(program, band);
  glUniform1f(program["gain"], figures.gain);
  glUniform4f(program["window"], static_cast<float>(figures.camera.size.width),
              static_cast<float>(figures.camera.size.height), 0, 0);
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  // Without this, Mesa's software driver lets the next clearing of the sums overtake the drawing.
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

std::vector<FigureRun> Splatter::read_leftovers(const Figures& figures) const {
  const std::size_t count = figures.frame.count;
  const std::size_t groups = groups_for(count);
  std::vector<GLuint> blocks(groups * figures.tiling.shifts.size());
  leftovers_.read(0, word_bytes * blocks.size(), blocks.data());
  std::vector<FigureRun> runs;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i] == 0) continue;
    const std::size_t first = i % groups * particles_per_group;
    runs.push_back({figures.tiling.shifts[i / groups], first,
                    std::min(particles_per_group, count - first), blocks[i] * pixels_per_block});
  }
  return runs;
}

}  // namespace motes
