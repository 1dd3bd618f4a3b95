#include "models/flock/text_sequence.hpp"

#include <algorithm>

#include "models/flock/flock.hpp"
#include "models/flock/lettering.hpp"

namespace motes::flock {
namespace {

// The schedule, in steps, for a text up to `default_width` wide. A wider one is held for longer.
constexpr float forming_starts = 150;
constexpr float forming_ends = 270;
constexpr float default_release = 660;
constexpr float scatter_steps = 170;
constexpr float default_width = 660;
constexpr float default_birds = 1500;

float smooth_rise(float value, float from, float to) {
  const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

Lettering set_text(World& world) {
  const std::string& text = world.params["text"].text();
  const std::optional<Mask> picture =
      inked_letters_in(text) == 0 ? picture_mask(world.params) : std::nullopt;
  const std::size_t birds =
      text.empty() && !picture ? 0 : population(world.particles.read(), false);
  Lettering lettering = picture ? Lettering(*picture, birds) : Lettering(text, birds);
  world.scalars[TextSequence::width_key] = lettering.size().x;
  world.scalars[TextSequence::height_key] = lettering.size().y;
  return lettering;
}

/// Orders points by x, and each run of them by y, so that equal ranks lie in similar places.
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
      50 * std::sqrt(std::max(1.0f, static_cast<float>(prey.size()) / default_birds)));
  sort_in_columns(slots, run);
  sort_in_columns(prey, run);
  for (std::size_t rank = 0; rank < prey.size(); ++rank) {
    birds[column::slot_x][prey[rank].second] = slots[rank].first.x;
    birds[column::slot_y][prey[rank].second] = slots[rank].first.y;
  }
}

}  // namespace

TextSequence::TextSequence(const World& world)
    : size_{static_cast<float>(world.scalars.at(width_key)),
            static_cast<float>(world.scalars.at(height_key))},
      clock_(static_cast<float>(world.scalars.at(clock_key))),
      release_(default_release + std::floor(std::max(0.0f, size_.x - default_width) / 2)) {}

float TextSequence::slot_weight() const {
  return running() ? smooth_rise(clock_, forming_starts, forming_ends) -
                         smooth_rise(clock_, release_, release_ + 30)
                   : 0;
}

float TextSequence::visibility() const {
  return running()
             ? 1 - smooth_rise(clock_, release_ + scatter_steps - 70, release_ + scatter_steps)
             : 1;
}

void TextSequence::restart(World& world) {
  world.scalars[clock_key] = 0;
  const Vec3 size = set_text(world).size();
  if (size.x == 0) return;
  Particles& birds = world.particles.write();
  const float spread = std::sqrt(std::max(1.0f, static_cast<float>(birds.size()) / default_birds));
  const float depth = world.params["flatten"].flag() ? 0 : 1;
  // Out of sight even if the text is narrow and the picture wide.
  const Vec3 offscreen{-std::max(size.x, 2 * size.y) / 2 - 346 - 150 * spread};
  const Random random = world.random("wings");
  for (std::size_t row = 0; row < birds.size(); ++row) {
    if (is_predator(birds, row)) continue;
    Random own = random.of(birds.ids()[row]);
    birds.set_position(
        row, offscreen + Vec3{own.between(-150, 150) * spread, own.between(-90, 90) * spread,
                              own.between(-60, 60) * depth});
    birds.set_velocity(row, Vec3{3, 0, 0} + own.on_sphere());
    initialize_bird(world, birds, row);
    birds[column::drive][row] = 0;
  }
}

void TextSequence::update_text(World& world) {
  const TextSequence before(world);
  const Lettering lettering = set_text(world);
  if (before.running() && before.clock_ < forming_starts) return;
  const bool held = before.running() && before.clock_ < before.release_;
  world.scalars[clock_key] = held ? std::min(before.clock_, forming_ends) : forming_starts;
  assign_slots(world, lettering);
}

void TextSequence::advance_clock(World& world) {
  const TextSequence sequence(world);
  if (!sequence.running()) return;
  double& clock = world.scalars[clock_key];
  ++clock;
  if (clock == forming_starts) assign_slots(world, set_text(world));
  if (clock >= sequence.release_ + scatter_steps) restart(world);
}

}  // namespace motes::flock
