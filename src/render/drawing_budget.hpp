#pragma once

#include <cstddef>

namespace motes {

/// Setting up a triangle counts as so many pixels.
inline constexpr std::size_t cost_of_triangle = 128;

/// How the drawing of particles and marks is divided up.
struct DrawingBudget {
  /// How many pixels the figures of one submission may cover. A driver resets a card that spends
  /// more than a fraction of a second on one.
  std::size_t pixels = std::size_t{1} << 27U;
  /// From this count on, small figures are splatted if there are compute shaders.
  std::size_t min_count_to_splat = 500'000;
  /// The memory for splatting. A picture that needs more is done in bands.
  std::size_t splat_bytes = std::size_t{1} << 27U;
  /// Whether the trails of many particles are painted on the CPU, if there are compute shaders.
  bool trails_on_cpu = false;
  /// Whether the window may draw effects more coarsely while they move. Captures never do.
  bool coarse_window = false;

  static DrawingBudget of_current_context();
};

/// Ends a submission whenever the next piece of work would take it over the budget. A renderer
/// has one for all its passes and frames, since nothing else ends a submission off screen.
class Submissions {
 public:
  explicit Submissions(const DrawingBudget& budget) : max_pixels_(budget.pixels) {}

  std::size_t max_pixels() const { return max_pixels_; }
  /// How many things that cover so many pixels each fit into one submission; at least one.
  std::size_t room_for(std::size_t pixels) const;
  /// Call it before each draw or dispatch.
  void spend(std::size_t pixels);

 private:
  std::size_t max_pixels_;
  std::size_t spent_ = 0;
};

}  // namespace motes
