#pragma once

#include "render/drawing_budget.hpp"
#include "render/figures.hpp"

namespace motes {

/// Draws small figures with a compute shader, which needs OpenGL 4.3. A triangle for each is slow
/// when there are millions: they are smaller than the blocks that a card shades, and some cards run
/// vertex shaders on only a few of their cores. shaders/splat.glsl says how figures are blended.
class Splatter {
 public:
  /// It takes at most so much memory for the pixels.
  explicit Splatter(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// Blends the small figures into the target. Returns the runs that have larger ones, undrawn.
  std::vector<FigureRun> splat(const Figures& figures, Submissions& submissions);
  /// Draws nothing, and returns the runs that have any figure in the picture.
  std::vector<FigureRun> find_visible(const Figures& figures, Submissions& submissions);

 private:
  void accumulate(const Figures& figures, Area band, std::size_t max_footprint,
                  Submissions& submissions);
  void resolve(const Figures& figures, Area band);
  std::vector<FigureRun> read_leftovers(const Figures& figures) const;

  std::size_t max_bytes_;
  ProgramCache programs_;
  gl::VertexArray no_attributes_;
  gl::Buffer sums_;
  gl::Buffer leftovers_;  ///< A word for each group of particles in each copy of the world.
};

}  // namespace motes
