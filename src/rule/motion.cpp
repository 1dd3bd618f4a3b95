#include "rule/motion.hpp"

#include "rule/inputs.hpp"

namespace motes::rule {
namespace {

/// Far above those of a rule's own calls.
constexpr std::size_t first_number_of_place = 1U << 20U;

Number given(Algebra& algebra, std::size_t index) {
  return algebra.leaf(Op::input, Scope::moment, index);
}

Number boundary_is(Algebra& algebra, float choice) {
  return apply(Op::equal, given(algebra, input::boundary), algebra.constant(choice));
}

/// The image of x that is nearest to zero.
Number centered(Number x, Number period) {
  return x - period * apply(Op::floor, x * (1.0f / period) + 0.5f);
}

/// From the nearest point of the tool's ray.
Quantity offset_from_tool(Algebra& algebra, const Quantity& position) {
  const Quantity offset = by_axis(position.size(), [&](std::size_t axis) {
    const Number plain = position[axis] - given(algebra, input::push_center + axis);
    return select(boundary_is(algebra, 0),
                  centered(plain, given(algebra, input::world_size + axis)), plain);
  });
  if (position.size() == 2) return offset;
  const Quantity ray =
      by_axis(3, [&](std::size_t axis) { return given(algebra, input::push_ray + axis); });
  const Number depth = dot(offset, ray);
  return by_axis(3, [&](std::size_t axis) { return offset[axis] - ray[axis] * depth; });
}

}  // namespace

Motion moved(Algebra& algebra, const Motion& motion) {
  const Quantity offset = offset_from_tool(algebra, motion.position);
  const Number distance = algebra.length(offset);
  const Number radius = given(algebra, input::push_radius);
  const Number is_pushed = less(distance, radius) * less(algebra.constant(0), distance);
  const Number push = given(algebra, input::push_strength) * (1.0f / distance - 1.0f / radius);
  Motion next;
  for (std::size_t axis = 0; axis < offset.size(); ++axis) {
    const Number velocity = motion.velocity[axis];
    next.velocity.push_back(select(is_pushed, velocity + push * offset[axis], velocity));
    next.position.push_back(motion.position[axis] + next.velocity[axis]);
  }
  return next;
}

Motion confined(Algebra& algebra, const Motion& motion) {
  Motion next;
  for (std::size_t axis = 0; axis < motion.position.size(); ++axis) {
    const Number x = motion.position[axis];
    const Number size = given(algebra, input::world_size + axis);
    const Number first = -0.5f * size;
    const Number last = given(algebra, input::last_inside + axis);
    const Number is_below = less(x, first);
    const Number is_outside = (is_below + less(last, x)) * (1.0f - boundary_is(algebra, 2));
    const Number mirrored = select(is_below, -size, size) - x;
    // The clamp catches rounding, and a bounce that overshoots the opposite wall.
    const Number inside =
        clamp(select(boundary_is(algebra, 0), centered(x, size), mirrored), first, last);
    const Number velocity = motion.velocity[axis];
    next.position.push_back(select(is_outside, inside, x));
    next.velocity.push_back(select(is_outside * boundary_is(algebra, 1), -velocity, velocity));
  }
  return next;
}

Quantity random_place(Algebra& algebra) {
  return by_axis(algebra.dimensions(), [&](std::size_t axis) {
    const Number share = algebra.leaf(Op::random, Scope::particle, first_number_of_place + axis);
    return (share + -0.5f) * given(algebra, input::world_size + axis);
  });
}

}  // namespace motes::rule
