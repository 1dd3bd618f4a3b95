#include "models/flock/show.hpp"

#include <algorithm>

#include "models/flock/flock.hpp"
#include "models/flock/lettering.hpp"

namespace motes::flock {
namespace {

// The program, in steps, for a text up to `usual_width` wide. A wider one is held for longer.
constexpr float gate_opens = 150;
constexpr float gate_open = 270;
constexpr float usual_release = 660;
constexpr float after_release = 170;
constexpr float usual_width = 660;
constexpr float usual_birds = 1500;

float smooth_rise(float value, float from, float to) {
  const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

Lettering set_text(World& world) {
  const std::string& text = world.params["text"].text();
  Lettering lettering(text, text.empty() ? 0 : population(world.particles.read(), false));
  world.scalars[Show::width_key] = lettering.size().x;
  world.scalars[Show::height_key] = lettering.size().y;
  return lettering;
}

/// Orders points by x, and each run of them by y, so that equal ranks lie in like places.
void sort_in_columns(std::vector<std::pair<Vec3, std::uint32_t>>& points, std::size_t run) {
  const auto by = [](std::size_t axis) {
    return [axis](const auto& a, const auto& b) {
      return std::pair(a.first[axis], a.second) < std::pair(b.first[axis], b.second);
    };
  };
  std::sort(points.begin(), points.end(), by(0));
  for (std::size_t first = 0; first < points.size(); first += run) {
    std::sort(points.data() + first, points.data() + std::min(first + run, points.size()), by(1));
  }
}

void assign_slots(World& world, const Lettering& lettering) {
  std::vector<std::pair<Vec3, std::uint32_t>> slots;
  for (const Vec3 slot : lettering.slots()) slots.emplace_back(slot, slots.size());
  if (slots.empty()) return;
  Particles& birds = world.particles.write();
  std::vector<std::pair<Vec3, std::uint32_t>> prey;
  for (std::uint32_t row = 0; row < birds.size(); ++row) {
    if (!is_predator(birds, row)) prey.emplace_back(birds.position(row), row);
  }
  const auto run = static_cast<std::size_t>(
      50 * std::sqrt(std::max(1.0f, static_cast<float>(prey.size()) / usual_birds)));
  sort_in_columns(slots, run);
  sort_in_columns(prey, run);
  for (std::size_t rank = 0; rank < prey.size(); ++rank) {
    birds[column::slot_x][prey[rank].second] = slots[rank].first.x;
    birds[column::slot_y][prey[rank].second] = slots[rank].first.y;
  }
}

}  // namespace

Show::Show(const World& world)
    : size_{static_cast<float>(world.scalars.at(width_key)),
            static_cast<float>(world.scalars.at(height_key))},
      clock_(static_cast<float>(world.scalars.at(clock_key))),
      release_(usual_release + std::floor(std::max(0.0f, size_.x - usual_width) / 2)) {}

float Show::gate() const {
  return running() ? smooth_rise(clock_, gate_opens, gate_open) -
                         smooth_rise(clock_, release_, release_ + 30)
                   : 0;
}

float Show::visibility() const {
  return running()
             ? 1 - smooth_rise(clock_, release_ + after_release - 70, release_ + after_release)
             : 1;
}

void Show::begin(World& world) {
  world.scalars[clock_key] = 0;
  const Vec3 size = set_text(world).size();
  if (size.x == 0) return;
  Particles& birds = world.particles.write();
  const float room = std::sqrt(std::max(1.0f, static_cast<float>(birds.size()) / usual_birds));
  const float depth = world.params["flatten"].flag() ? 0 : 1;
  // Out of sight even if the text is narrow and the picture wide.
  const Vec3 wings{-std::max(size.x, 2 * size.y) / 2 - 346 - 150 * room};
  const Random random = world.random("wings");
  for (std::size_t row = 0; row < birds.size(); ++row) {
    if (is_predator(birds, row)) continue;
    Random own = random.of(birds.ids()[row]);
    birds.set_position(row, wings + Vec3{own.between(-150, 150) * room, own.between(-90, 90) * room,
                                         own.between(-60, 60) * depth});
    birds.set_velocity(row, Vec3{3, 0, 0} + own.on_sphere());
    hatch(world, birds, row);
    birds[column::drive][row] = 0;
  }
}

void Show::rewrite(World& world) {
  const Show before(world);
  const Lettering lettering = set_text(world);
  if (before.running() && before.clock_ < gate_opens) return;
  const bool held = before.running() && before.clock_ < before.release_;
  world.scalars[clock_key] = held ? std::min(before.clock_, gate_open) : gate_opens;
  assign_slots(world, lettering);
}

void Show::tick(World& world) {
  const Show show(world);
  if (!show.running()) return;
  const double clock = ++world.scalars[clock_key];
  if (clock == gate_opens) assign_slots(world, set_text(world));
  if (clock >= show.release_ + after_release) begin(world);
}

}  // namespace motes::flock
