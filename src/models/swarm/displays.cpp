#include "models/swarm/displays.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "models/swarm/path.hpp"
#include "models/swarm/steering.hpp"
#include "motes/marks.hpp"

namespace motes::swarm {

namespace {

/// More marks than this would only be a slow blur.
constexpr std::size_t max_group_marks = 200'000;

constexpr Color sight_color{148, 170, 205, 70};
constexpr Color eye_contact_color{255, 214, 120, 230};
constexpr Color count_color{226, 232, 240, 220};
constexpr Color complete_color{80, 160, 255};
constexpr Color incomplete_color{135, 140, 150};
constexpr Color needle_color{225, 232, 245, 56};
constexpr Color view_color{255, 255, 255, 110};
constexpr Color member_color{255, 214, 120};

constexpr std::array rule_texts{"none yet",
                                "standstill (no cell beside it is free)",
                                "boundary (it turns from the edge)",
                                "separation (it flees the pointer)",
                                "separation (another boid is too near)",
                                "manipulation (its group and the goal)",
                                "alignment (where its group is going)",
                                "cohesion (the center of its group)",
                                "persistence (it has nothing to steer for)"};

class GroupPainter {
 public:
  GroupPainter(const World& world, Drawing& drawing)
      : world_(world),
        drawing_(drawing),
        field_(field_of(world.params)),
        neighborhood_(indexed(world)),
        perception_(world, neighborhood_),
        full_size_(static_cast<std::size_t>(world.params["neighbors"].integer())),
        radius_(world.params["view.size"].real()) {}

  void paint_sight_lines() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
    for_each_group(full_size_, [&](std::uint32_t slot, const Group& group) {
      for (const auto& member : group.members) links.emplace_back(slot, member.slot);
    });
    std::sort(links.begin(), links.end());
    std::size_t mutual = 0;
    for (const auto& [from, to] : links) {
      const bool is_mutual = std::binary_search(links.begin(), links.end(), std::pair(to, from));
      mutual += is_mutual ? 1 : 0;
      if (!is_mutual || from < to)
        paint_link(from, to, is_mutual ? eye_contact_color : sight_color);
    }
    drawing_.legend.push_back({Mark::Shape::line, sight_color.with_alpha(200), "Sight line"});
    drawing_.legend.push_back({Mark::Shape::line, eye_contact_color, "Two that see each other"});
    drawing_.captions.push_back(
        fmt::format("{} links, {} of them mutual", with_commas(links.size()), with_commas(mutual)));
  }

  void paint_link_counts() {
    for_each_group(10, [&](std::uint32_t slot, const Group& group) {
      add_number(drawing_.above, group.members.size(),
                 place_of(slot) + Vec3{radius_ + 2, radius_ + 1}, 8, count_color);
    });
    drawing_.legend.push_back({Mark::Shape::ring, count_color, "Number: boids in its group"});
  }

  void paint_centers(bool as_squares) {
    const Vec3 half = Vec3{0.7f, 0.7f} * radius_;
    for_each_group(2, [&](std::uint32_t slot, const Group& group) {
      if (group.members.empty()) return;
      const Vec3 center = within_field(place_of(slot) + group.center);
      const Color color = group.members.size() == full_size_ ? complete_color : incomplete_color;
      if (!as_squares)
        drawing_.below.push_back(
            clipped_line_mark(field_.bounds(), place_of(slot), group.center, color.with_alpha(60)));
      drawing_.below.push_back(as_squares ? box_mark({center - half, center + half}, color)
                                          : disc_mark(center, 0.8f * radius_, color));
    });
    const Mark::Shape shape = as_squares ? Mark::Shape::box : Mark::Shape::disc;
    drawing_.legend.push_back({shape, complete_color, "Center of a complete group"});
    drawing_.legend.push_back({shape, incomplete_color, "Center of an incomplete group"});
  }

  void paint_needles() {
    for_each_group(1, [&](std::uint32_t slot, const Group& group) {
      const Vec3 target = perception_.target_of(group);
      // Without the gradient the target is the center itself, so the needle starts at the boid.
      const Vec3 foot = target == group.center ? Vec3{} : group.center;
      const Vec3 from = within_field(place_of(slot) + foot);
      if (foot != target)
        drawing_.below.push_back(
            clipped_line_mark(field_.bounds(), from, target - foot, needle_color));
    });
    drawing_.legend.push_back(
        {Mark::Shape::line, needle_color.with_alpha(200), "Needle to a boid's target"});
  }

  void paint_selection(std::size_t row) {
    const Particles& boids = world_.particles.read();
    std::uint32_t slot = 0;
    while (neighborhood_.row(slot) != row) ++slot;
    const Vec3 at = place_of(slot);
    const Group group = perception_.group_of(slot, scratch_);
    paint_view(at, heading_of(boids, row));
    for (const auto& member : group.members) {
      paint_link(slot, member.slot, member_color.with_alpha(150));
      drawing_.above.push_back(ring_mark(place_of(member.slot), radius_ + 2, member_color));
    }
    drawing_.above.push_back(ring_mark(at, radius_ + 3, {255, 255, 255}, 2));
    drawing_.above.push_back(arrow_mark(at, at + perception_.target_of(group), complete_color, 2));
    drawing_.legend.push_back({Mark::Shape::line, view_color, "Selected boid's view"});
    drawing_.legend.push_back({Mark::Shape::ring, member_color, "Its group"});
    drawing_.legend.push_back({Mark::Shape::arrow, complete_color, "Its target"});
    drawing_.captions.push_back(fmt::format("Boid {} has {} of {} in its group", boids.ids()[row],
                                            group.members.size(), full_size_));
    drawing_.captions.push_back(fmt::format(
        "Deciding rule: {}", rule_texts.at(static_cast<std::size_t>(boids[columns::rule][row]))));
  }

  bool left_any_out() const { return left_out_; }

 private:
  static lattice::Neighborhood indexed(const World& world) {
    lattice::Neighborhood neighborhood;
    neighborhood.index(world.particles.read(), field_of(world.params));
    return neighborhood;
  }

  Vec3 place_of(std::size_t slot) const { return center_of(neighborhood_.cell(slot)); }

  Vec3 within_field(Vec3 point) const {
    const lattice::Cell cell = lattice::cell_at(point);
    return point + center_of(field_.wrapped(cell) - cell);
  }

  /// Visits every boid or, if that would make too many marks, a steady sample.
  template <class Visit>
  void for_each_group(std::size_t marks_each, const Visit& visit) {
    const std::size_t stride = neighborhood_.size() * marks_each / max_group_marks + 1;
    left_out_ = left_out_ || stride > 1;
    for (std::uint32_t slot = 0; slot < neighborhood_.size(); ++slot) {
      if (neighborhood_.id(slot) % stride == 0) visit(slot, perception_.group_of(slot, scratch_));
    }
  }

  /// A link over a torus's edge is drawn from both ends.
  void paint_link(std::uint32_t from, std::uint32_t to, Color color) {
    const Vec3 way = center_of(field_.offset(neighborhood_.cell(from), neighborhood_.cell(to)));
    const Box bounds = field_.bounds();
    drawing_.below.push_back(clipped_line_mark(bounds, place_of(from), way, color));
    if (place_of(from) + way != place_of(to))
      drawing_.below.push_back(clipped_line_mark(bounds, place_of(to), way * -1, color));
  }

  void paint_view(Vec3 at, lattice::Direction heading) {
    constexpr int pieces = 64;
    const float distance = world_.params["view_distance"].real();
    const double turns = world_.params["view_angle"].number() / 360;
    const auto rim = [&](int piece) {
      return at + on_circle(heading / 8.0 + turns * (1.0 * piece / pieces - 0.5)) * distance;
    };
    for (int piece = 0; piece < pieces; ++piece)
      drawing_.below.push_back(line_mark(rim(piece), rim(piece + 1), view_color));
    if (turns == 1) return;
    for (const int piece : {0, pieces})
      drawing_.below.push_back(line_mark(at, rim(piece), view_color));
  }

  const World& world_;
  Drawing& drawing_;
  lattice::Field field_;
  lattice::Neighborhood neighborhood_;
  Perception perception_;
  Perception::Scratch scratch_;
  std::size_t full_size_;
  float radius_;
  bool left_out_ = false;
};

}  // namespace

void add_group_displays(const World& world, Drawing& drawing) {
  std::optional<GroupPainter> made;
  const auto painter = [&]() -> GroupPainter& {
    if (!made) made.emplace(world, drawing);
    return *made;
  };
  const std::string& centers = world.params["view.group_centers"].text();
  if (world.params["view.sight_lines"].flag()) painter().paint_sight_lines();
  if (world.params["view.link_counts"].flag()) painter().paint_link_counts();
  if (world.params["view.needles"].flag()) painter().paint_needles();
  if (centers != "none") painter().paint_centers(centers == "squares");
  if (const auto row = selected_row(world)) painter().paint_selection(*row);
  if (made && made->left_any_out())
    drawing.captions.emplace_back("With so many boids, the displays show a sample");
}

}  // namespace motes::swarm
