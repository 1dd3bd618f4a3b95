// The part of the checker for the functions that read other particles, and for chance.
#include <fmt/core.h>

#include "core/text.hpp"
#include "rule/checker.hpp"
#include "rule/functions.hpp"
#include "rule/hints.hpp"
#include "rule/inputs.hpp"
#include "rule/limits.hpp"

namespace motes::rule {
namespace {

Quantity apply_to_parts(Op op, const Quantity& value) {
  return by_axis(value.size(), [&](std::size_t axis) { return apply(op, value[axis]); });
}

}  // namespace

Quantity Checker::neighbor_value(const Token& name) {
  if (const Variable* own = find(name.text)) {
    const char* meaning =
        name.text == "r" ? "the distance to"
                         : (name.text == "d" ? "the offset to"
                                             : (name.text == "e" ? "the direction to" : "about"));
    warnings_.push_back(
        {name.span, fmt::format("here {} is {} the neighbor, and not the value of line {}; give "
                                "that one another name to use it here",
                                code(name.text), meaning, own->definition.line)});
  }
  if (name.text == "r") return algebra().distance();
  if (name.text == "d") return algebra().offset();
  if (name.text == "e") return algebra().direction();
  if (name.text == "other")
    throw TextError(name.span, "`other` needs a name behind it, as in `other.vel`");

  reads_matrix_ = true;
  const Variable& species = *find("species");
  if (species.value[0].id == species.stored[0].id)
    return algebra().leaf(Op::coefficient, Scope::pair);
  // An earlier line has changed the species. The clamp is for one that is not finite.
  const Number count = input(input::species_count);
  const Number own = clamp(species.value[0], algebra().constant(0), count + -1.0f);
  const Number other = apply(Op::other, own);
  count_use(other, name.span);
  return apply(Op::table, own * count + other);
}

std::optional<Quantity> Checker::expand_own_member(const Expression& member) {
  const Expression& whole = member.operands[0];
  if (whole.kind != Expression::Kind::name || whole.word.text != "other" || !calls_.empty())
    return std::nullopt;
  if (inside_ != Inside::neighbors) {
    if (find("other") != nullptr) return std::nullopt;
    throw TextError(
        member.span,
        fmt::format(
            "`other` is known only inside `sum`, `mean` and `pick`, as in `mean(other.vel)`; {}",
            reuse_advice));
  }
  const std::string_view name = member.word.text;
  if (name == "pos" || (find(name) == nullptr && (name == "x" || name == "y" || name == "z"))) {
    throw TextError(member.span,
                    "a neighbor's place is given by the offset `d`, which also reaches "
                    "across a wrapped edge; for `other.pos` write `pos + d`");
  }
  inside_ = Inside::nothing;  // The name is the neighbor's own, even if it is `r`.
  const Quantity value =
      expand_name({.kind = Expression::Kind::name, .span = member.word.span, .word = member.word});
  inside_ = Inside::neighbors;
  const Quantity at_neighbor = apply_to_parts(Op::other, value);
  count_use(at_neighbor, member.span);
  return at_neighbor;
}

void Checker::count_use(const Quantity& value, Span span) {
  for (const Number part : value) {
    if (part.node().passes > max_passes) {
      throw TextError(span, fmt::format("this needs the results of {0} passes before it, and is "
                                        "beyond the limit of {0} passes",
                                        max_passes));
    }
    carried_.insert(part.id);
  }
  if (carried_.size() <= max_scratch_columns) return;
  throw TextError(span, fmt::format("this is beyond the limit of {} different numbers from `sum`, "
                                    "`mean`, `pick`, `average` and `other`",
                                    with_commas(max_scratch_columns)));
}

Quantity Checker::expand_among(Inside inside, const Expression& call, std::size_t argument) {
  inside_ = inside;
  const Quantity value = expand(call.operands[argument]);
  inside_ = Inside::nothing;
  return value;
}

Quantity Checker::expand_gathering(const Expression& call) {
  const std::string_view name = call.word.text;
  if (inside_ != Inside::nothing) {
    throw TextError(call.word.span,
                    fmt::format("{} cannot stand inside `sum`, `mean`, `pick` or `average`; give "
                                "it a name in a line above",
                                code(name)));
  }
  if (line_ == Line::start || (line_ == Line::measure && name != "average")) {
    throw TextError(
        call.word.span,
        fmt::format("{} appears only in the lines of the step; {}", code(name),
                    line_ == Line::start ? "start with 0, and assign it there"
                                         : "a measure takes `average(...)`, of a `state` if need "
                                           "be, and a total is `round(count * average(x))`"));
  }
  if (name != "average") use_of_neighbors_ = call.word.span;
  if (name == "pick") return expand_pick(call);

  require_arguments(call, 1);
  const Quantity total = name == "average"
                             ? apply_to_parts(Op::average, expand_among(Inside::average, call, 0))
                             : algebra().sum(expand_among(Inside::neighbors, call, 0));
  count_use(total, call.span);
  if (name != "mean") return total;
  const Number one = algebra().constant(1);
  return algebra().quotient(total, apply(Op::max, algebra().sum(one)[0], one));
}

Quantity Checker::expand_pick(const Expression& call) {
  require_arguments(call, 4);
  const Quantity value = expand_among(Inside::neighbors, call, 0);
  const Quantity key = expand_among(Inside::neighbors, call, 1);
  require_size(key, 1, call.operands[1].span, "the key of `pick` is");
  const Quantity condition = expand_among(Inside::neighbors, call, 2);
  require_size(condition, 1, call.operands[2].span, "the condition of `pick` is");
  const Quantity otherwise = expand(call.operands[3]);
  require_size(otherwise, value.size(), call.operands[3].span, "`pick` gives");

  // A key that is not a number does not count, so that stands for a failed condition too.
  const Number rank = select(condition[0], key[0], algebra().constant(NAN));
  const Number found = apply(Op::pick, algebra().constant(1), rank);
  const Quantity picked =
      by_axis(value.size(), [&](std::size_t axis) { return apply(Op::pick, value[axis], rank); });
  count_use(found, call.span);
  count_use(picked, call.span);
  return select(found, picked, otherwise);
}

Quantity Checker::expand_chance(const Expression& call) {
  const std::string_view name = call.word.text;
  if (name == "smooth_noise") {
    require_arguments(call, 2);
    const Quantity v = expand(call.operands[0]);
    require_size(v, algebra().dimensions(), call.operands[0].span, "`smooth_noise` needs");
    const Number t = expand_number(call.operands[1], "`smooth_noise` needs");
    const Number seed = input(input::noise_seed);
    return v.size() == 2 ? apply(Op::plane_noise, v[0], v[1], t, seed)
                         : apply(Op::space_noise, v[0], v[1], v[2], t, seed);
  }
  require_arguments(call, 0);
  if (line_ == Line::measure)
    throw TextError(call.span, "a measure cannot use chance; keep a random number in a `state`");
  if (name == "pair_random") {
    if (inside_ == Inside::neighbors) return algebra().leaf(Op::pair_random, Scope::pair);
    throw TextError(call.span,
                    "`pair_random()` is known only inside `sum`, `mean` and `pick`; "
                    "elsewhere write `random()`");
  }
  if (inside_ == Inside::neighbors) {
    throw TextError(call.span,
                    fmt::format("{} cannot stand among neighbors; write `pair_random()`, "
                                "or give it a name in a line above",
                                code(name)));
  }

  // Every call takes two numbers, so that changing one kind to another leaves the rest alone.
  const Number first = algebra().leaf(Op::random, Scope::particle, random_numbers_++);
  const Number second = algebra().leaf(Op::random, Scope::particle, random_numbers_++);
  if (name == "random") return first;
  const Number cosine = apply(Op::cos, tau * first);
  if (name == "normal")  // The method of Box and Muller.
    return apply(Op::sqrt, -2.0f * apply(Op::log, 1.0f - second)) * cosine;
  Quantity direction = cosine;
  direction.push_back(apply(Op::sin, tau * first));
  if (algebra().dimensions() == 2) return direction;
  const Number z = 1.0f - 2.0f * second;
  direction = algebra().product(direction, apply(Op::sqrt, 1.0f - z * z));
  direction.push_back(z);
  return direction;
}

}  // namespace motes::rule
