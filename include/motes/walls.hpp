#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "motes/model.hpp"

/// Walls that no particle passes, for any two-dimensional model that steps by a law. The model
/// declares them, hands them to its `Pass`, and calls the helpers below from `dab` and `draw`.
///
/// `closed` is the world's box and its periodic axes, or nothing for open space.
namespace motes {

/// The most walls that a scene may have.
inline constexpr std::size_t max_walls = 5000;

/// A straight stroke with round ends, which a particle's center cannot enter.
struct Wall {
  Vec3 from{};      ///< One end of its middle line, in world units.
  Vec3 to{};        ///< The other end.
  float width = 0;  ///< Its thickness, in world units. Even at zero it holds.

  /// From an item of the parameter `walls`.
  static Wall of(const Value& record);
  /// As an item of that parameter.
  Value value() const;
  /// The point of its middle line that is nearest to `point`.
  Vec3 nearest_to(Vec3 point) const;
};

/// What of the walls lies within `margin` of the box, with the images that periodic axes give.
std::vector<Wall> walls_within(std::span<const Wall> walls, const Domain& domain, float margin);

/// Walls that are laid out for stepping.
class Walls {
 public:
  /// `bounce` is the share of its speed toward a wall with which a particle comes back.
  Walls(std::span<const Wall> walls, const std::optional<Domain>& closed, float bounce);

  /// Corrects the position and the velocity of a particle that has just moved from `from`, so that
  /// it has passed no wall. One that is inside a wall comes out on the nearer side.
  void deflect(Vec3 from, Vec3& position, Vec3& velocity) const;
  /// The same for the rows from `begin` to `end`. `from_x` and `from_y` go by row.
  void deflect(const float* from_x, const float* from_y, Particles& particles, std::size_t begin,
               std::size_t end) const;

  /// The numbers that the GPU needs.
  std::span<const float> table() const { return table_; }
  /// At most how many walls one particle is tested against in a step.
  std::size_t max_tests() const { return max_tests_; }

 private:
  /// How far any point of a cell may move without meeting its nearest wall, or another one.
  struct Clearance {
    float nearest = 0;
    float others = 0;
    int wall = 0;  ///< Where the nearest is in the table.
  };

  std::vector<float> table_;
  std::vector<Clearance> clearances_;
  std::size_t max_tests_ = 0;
};

/// Declares `walls`, `wall_bounce` and the settings of the tool. A new wall is `width` thick.
void add_wall_params(ParamTable& table, double width);
/// Whether there are walls that act. In three dimensions a scene keeps them, but they do not.
bool has_walls(const Params& params);
/// The parameter `walls` as a list of walls.
std::vector<Wall> walls_in(const Params& params);
/// For `Pass::walls`; null if there are none.
std::shared_ptr<const Walls> walls_for_pass(const Params& params,
                                            const std::optional<Domain>& closed);
/// Appends the change that stretches the walls with their world, if there are any.
void scale_walls(const Params& params, Vec3 factors, std::vector<Change>& changes);

/// The tool `walls`, which draws, moves or erases them as `view.wall_tool` says.
Tool wall_tool();
/// Carries out one touch of that tool. With `pointer_wraps`, the picture repeats the world, and so
/// the brush jumps at its edges.
void apply_wall_tool(World& world, const Brush& brush, const std::optional<Domain>& closed,
                     bool pointer_wraps = false);
/// As `push_particles`, but not through a wall. If there are walls, it fetches the particles.
void push_up_to_walls(World& world, const Brush& brush, const std::optional<Domain>& closed);

/// Adds the walls to a drawing that has its bounds.
void add_wall_marks(const Params& params, Drawing& drawing);
/// Appends a notice if the scene has walls that do not act.
void advise_on_walls(const Params& params, std::vector<Advice>& advice);

}  // namespace motes
