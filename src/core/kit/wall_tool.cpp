// The tool keeps no state between the touches of a drag: the walls that it holds are the last ones.

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "motes/error.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes {
namespace {

class WallDrag {
 public:
  WallDrag(World& world, const Brush& brush, const std::optional<Domain>& closed,
           bool pointer_wraps)
      : world_(world),
        brush_(brush),
        closed_(closed),
        domain_(closed.value_or(Domain{})),
        walls_(walls_in(world.params)),
        width_(world.params["view.wall_width"].real()),
        previous_{brush.previous.x, brush.previous.y},
        way_(Vec3{brush.at.x, brush.at.y} - previous_) {
    if (pointer_wraps) way_ = domain_.minimum_image(way_);
  }

  const std::vector<Wall>& walls() const { return walls_; }

  void draw_line() {
    if (!holds_end_of(1)) walls_.push_back({previous_, previous_, width_});
    walls_.back().to = dragged(walls_.back().to);
  }

  void draw_freehand() {
    // A wall is stretched until it is this long, or each touch of a slow drag would add one.
    const float min_length = brush_.radius / 5;
    if (holds_end_of(1) && way_ != Vec3{} &&
        length(walls_.back().to - walls_.back().from) >= min_length)
      walls_.push_back({walls_.back().to, walls_.back().to, width_});
    draw_line();
  }

  void draw_box() {
    constexpr std::size_t sides = 4;
    if (walls_.size() < sides || !holds_end_of(3))
      walls_.insert(walls_.end(), sides, {previous_, previous_, width_});
    const std::span<Wall> box = std::span(walls_).last(sides);
    const Vec3 first = box[0].from;
    const Vec3 opposite = dragged(box[1].to);
    const std::array<Vec3, sides> corners{
        first, {opposite.x, first.y}, opposite, {first.x, opposite.y}};
    for (std::size_t i = 0; i < sides; ++i) box[i] = {corners[i], corners[(i + 1) % sides], width_};
  }

  /// Moves a whole stroke: walls of which each begins where the one before it ends.
  void move() {
    if (walls_.empty()) return;
    const auto distance = [&](const Wall& wall) { return distance_to(wall, previous_); };
    auto stroke = stroke_around(brush_.begins ? std::ranges::min_element(walls_, {}, distance)
                                              : walls_.end() - 1);
    if (distance(*std::ranges::min_element(stroke, {}, distance)) > brush_.radius) return;
    const std::size_t count = stroke.size();
    std::rotate(stroke.data(), stroke.data() + count, walls_.data() + walls_.size());
    const std::span<Wall> held = std::span(walls_).last(count);
    sweep_particles(held, std::span(walls_).first(walls_.size() - count));
    for (Wall& wall : held) wall = {wall.from + way_, wall.to + way_, wall.width};
  }

  void erase() {
    // Discs half a radius apart, so that a quick drag skips nothing.
    const int discs = 1 + static_cast<int>(std::min(200.0f, 2 * length(way_) / brush_.radius));
    for (int disc = 1; disc <= discs; ++disc) {
      const Vec3 center = previous_ + way_ * (static_cast<float>(disc) / static_cast<float>(discs));
      for (const Vec3 shift : domain_.image_shifts()) {
        std::vector<Wall> remains;
        for (const Wall& wall : walls_)
          add_remains(wall, image_near(wall, center) + shift, remains);
        walls_ = std::move(remains);
      }
    }
  }

 private:
  using Stroke = std::span<Wall>;

  /// Whether the drag goes on from the end of the nth wall from the back.
  bool holds_end_of(std::size_t nth) const {
    if (brush_.begins || walls_.size() < nth) return false;
    const Vec3 end = walls_[walls_.size() - nth].to;
    const float rounding = 1e-5f * (length(end) + length(domain_.period()));
    return length(domain_.minimum_image(end - previous_)) <= rounding;
  }

  /// It starts from the pointer's own place, so that rounding errors do not add up.
  Vec3 dragged(Vec3 end) const { return end + domain_.minimum_image(previous_ - end) + way_; }

  Vec3 image_near(const Wall& wall, Vec3 point) const {
    const Vec3 middle = (wall.from + wall.to) * 0.5f;
    return middle + domain_.minimum_image(point - middle);
  }

  float distance_to(const Wall& wall, Vec3 point) const {
    const Vec3 image = image_near(wall, point);
    return length(image - wall.nearest_to(image)) - wall.width / 2;
  }

  Stroke stroke_around(std::vector<Wall>::iterator wall) {
    auto first = wall;
    auto last = wall;
    while (first != walls_.begin() && (first - 1)->to == first->from) --first;
    while (last + 1 != walls_.end() && last->to == (last + 1)->from) ++last;
    return {first, last + 1};
  }

  /// Seen from the walls that move, it is the particles that come toward them.
  void sweep_particles(std::span<const Wall> moving, std::span<const Wall> resting) {
    if (way_ == Vec3{}) return;
    const Walls paddle(moving, domain_.wraps() ? closed_ : std::nullopt, 0);
    const Walls others(resting, closed_, 0);
    const Vec3 backward = way_ * -1;
    Particles& particles = world_.particles.write();
    for (std::size_t row = 0; row < particles.size(); ++row) {
      const Vec3 from = particles.position(row);
      Vec3 to = from + backward;
      Vec3 push = backward;
      paddle.deflect(from, to, push);
      if (push == backward) continue;
      to = to + way_;
      push = push + way_;
      others.deflect(from, to, push);
      particles.set_position(row, to);
    }
  }

  /// Appends what is left of a wall once it stays clear of the brush at `center`.
  void add_remains(const Wall& wall, Vec3 center, std::vector<Wall>& remains) const {
    const float clearance = brush_.radius + wall.width / 2;
    // Ends are rounded, so the slack keeps a resting eraser from cutting again and again.
    if (length(center - wall.nearest_to(center)) >= 0.99f * clearance)
      return remains.push_back(wall);
    const float size = length(wall.to - wall.from);
    if (size < 1e-18f) return;
    const Vec3 along = (wall.to - wall.from) * (1 / size);
    const float middle = dot(center - wall.from, along);
    const Vec3 aside = center - wall.from - along * middle;
    const float half_cut = std::sqrt(std::max(0.0f, clearance * clearance - dot(aside, aside)));
    if (middle - half_cut > 0)
      remains.push_back({wall.from, wall.from + along * (middle - half_cut), wall.width});
    if (middle + half_cut < size)
      remains.push_back({wall.from + along * (middle + half_cut), wall.to, wall.width});
  }

  World& world_;
  const Brush& brush_;
  std::optional<Domain> closed_;
  Domain domain_;
  std::vector<Wall> walls_;
  float width_;
  Vec3 previous_;
  Vec3 way_;  ///< Since the last touch.
};

}  // namespace

Tool wall_tool() {
  return {.key = "walls",
          .label = "Walls",
          .icon = Tool::Icon::draw,
          .help = "Drag to draw walls, or to move or erase them.",
          .mode_key = "view.wall_tool"};
}

void apply_wall_tool(World& world, const Brush& brush, const std::optional<Domain>& closed,
                     bool pointer_wraps) {
  // In the order of the choices of `view.wall_tool`.
  constexpr std::array modes{&WallDrag::draw_freehand, &WallDrag::draw_line, &WallDrag::draw_box,
                             &WallDrag::move, &WallDrag::erase};
  Brush touch = brush;
  if (touch.begins) touch.previous = touch.at;
  WallDrag drag(world, touch, closed, pointer_wraps);
  (drag.*modes.at(static_cast<std::size_t>(world.params.choice("view.wall_tool"))))();
  if (drag.walls().size() > max_walls)
    throw InputError(
        fmt::format("there can be at most {} walls; erase some", with_commas(max_walls)));
  Value::List records;
  for (const Wall& wall : drag.walls()) records.push_back(wall.value());
  world.params.set("walls", records);
}

void push_up_to_walls(World& world, const Brush& brush, const std::optional<Domain>& closed) {
  const Domain domain = closed.value_or(Domain{});
  if (!has_walls(world.params)) return push_particles(world.particles, brush, domain);
  const Walls walls(walls_in(world.params), closed, 0);
  Particles& particles = world.particles.write();
  const Particles before = particles;
  push_particles(particles, brush, domain);
  for (std::size_t row = 0; row < particles.size(); ++row) {
    Vec3 to = particles.position(row);
    Vec3 push = to - before.position(row);
    if (push == Vec3{}) continue;
    walls.deflect(before.position(row), to, push);
    particles.set_position(row, to);
  }
}

}  // namespace motes
