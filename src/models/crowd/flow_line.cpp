#include "models/crowd/flow_line.hpp"

#include "models/crowd/tally.hpp"
#include "motes/error.hpp"

namespace motes::crowd {
namespace {

/// All scalars of the line begin with this.
const char* const line_prefix = "line_";
const char* const line_total = "line_total";
/// The step from which the line has been where it is.
const char* const line_since = "line_since";

std::string net_crossings_key(std::size_t group) { return "line_net_" + std::to_string(group); }

/// Positive if `point` lies to the left of the way from `start` to `end`.
double side_of(Vec3 point, Vec3 start, Vec3 end) {
  const Vec3 way = end - start;
  const Vec3 offset = point - start;
  return double{way.x} * offset.y - double{way.y} * offset.x;
}

}  // namespace

std::optional<FlowLine> FlowLine::in(const Params& params) {
  const Value::List& ends = params["line"].list();
  if (ends.empty()) return std::nullopt;
  if (ends.size() != 4) throw InputError("line must be its two ends [x0, y0, x1, y1], or empty");
  return FlowLine{{ends[0].real(), ends[1].real()}, {ends[2].real(), ends[3].real()}};
}

Value FlowLine::value() const {
  const auto tenths = [](double cells) { return std::round(10 * cells) / 10; };
  return Value::List{tenths(from.x), tenths(from.y), tenths(to.x), tenths(to.y)};
}

int FlowLine::crossing(Vec3 start, Vec3 end) const {
  // A walker who stands on the line counts as being to its right.
  const bool ends_left = side_of(end, from, to) > 0;
  if (ends_left == (side_of(start, from, to) > 0)) return 0;
  const bool passes_beside = side_of(from, start, end) * side_of(to, start, end) > 0;
  if (passes_beside) return 0;
  return ends_left ? 1 : -1;
}

void FlowLine::count_crossings(World& world) const {
  tally::note_for_rate(world, line_total);
  const Particles& walkers = world.particles.read();
  for (std::size_t row = 0; row < walkers.size(); ++row) {
    const Vec3 at = walkers.position(row);
    const int sign = crossing(at - walkers.velocity(row), at);
    if (sign == 0) continue;
    double& net = world.scalars[net_crossings_key(group_of(walkers, row))];
    world.scalars[line_total] += std::abs(net + sign) - std::abs(net);
    net += sign;
  }
}

void forget_crossings(World& world) {
  std::erase_if(world.scalars,
                [](const auto& scalar) { return scalar.first.starts_with(line_prefix); });
  world.scalars[line_since] = static_cast<double>(world.step);
}

double line_crossings(const World& world) { return world.scalar(line_total); }

double line_flow(const World& world) {
  return tally::recent_rate(world, line_total, world.scalar(line_since)) /
         (steps_per_second * step_seconds(world.params));
}

}  // namespace motes::crowd
