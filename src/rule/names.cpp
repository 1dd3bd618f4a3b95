#include "rule/names.hpp"

#include <algorithm>

namespace motes::rule {
namespace {

using NameKind = BuiltInName::Kind;

constexpr BuiltInName names[] = {
    {"set", NameKind::statement, "Lines", "set KEY = VALUE",
     "The default of a built-in parameter, or of view.KEY."},
    {"slider", NameKind::statement, "Lines", "slider NAME = V from A to B",
     "A parameter. With log at the end, its slider is logarithmic."},
    {"state", NameKind::statement, "Lines", "state NAME = EXPR",
     "A number or vector that each particle keeps from step to step, and its start."},
    {"start", NameKind::statement, "Lines", "start NAME = EXPR",
     "The start of pos, vel or species."},
    {"measure", NameKind::statement, "Lines", "measure NAME = EXPR",
     "A number that sums up the world, for plots and tables."},
    {"count", NameKind::parameter, "Parameters", "count", "How many particles there are."},
    {"dimensions", NameKind::parameter, "Parameters", "dimensions", "2 or 3."},
    {"world_width", NameKind::parameter, "Parameters", "world_width",
     "The size of the world along x. The world is centered on the origin."},
    {"world_height", NameKind::parameter, "Parameters", "world_height",
     "The size of the world along y."},
    {"world_depth", NameKind::parameter, "Parameters", "world_depth",
     "The size of the world along z."},
    {"boundary", NameKind::parameter, "Parameters", "boundary",
     "What happens at the edges: wrap, bounce or open, which read as 0, 1 and 2."},
    {"reach", NameKind::parameter, "Parameters", "reach",
     "How far a particle sees. With 0 it sees all others, and reach reads as infinite."},
    {"substeps", NameKind::parameter, "Parameters", "substeps",
     "How many times the rule's lines run in one step."},
    {"pos", NameKind::value, "The particle", "pos",
     "Its position. After the last line, vel is added to it."},
    {"vel", NameKind::value, "The particle", "vel", "Its velocity, in units per substep."},
    {"species", NameKind::value, "The particle", "species", "Its species, counted from 0."},
    {"id", NameKind::value, "The particle", "id", "Its number, which never changes."},
    {"color", NameKind::value, "The particle", "color = EXPR",
     "Its color, from 0 to 1 along the palette."},
    {"size", NameKind::value, "The particle", "size = EXPR", "A factor on its drawn radius."},
    {"time", NameKind::value, "The world", "time", "The number of substeps since the start."},
    {"mouse", NameKind::value, "The world", "mouse", "Where the pointer is in the world."},
    {"mouse_down", NameKind::value, "The world", "mouse_down",
     "1 while the mouse button is held, else 0."},
    {"species_count", NameKind::constant, "The world", "species_count",
     "How many species there are."},
    {"pi", NameKind::constant, "The world", "pi", "3.14159, half a turn."},
    {"tau", NameKind::constant, "The world", "tau", "6.28319, a whole turn."},
    {"sum", NameKind::function, "Neighbors", "sum(x)",
     "Adds x over the neighbors: all others closer than reach."},
    {"mean", NameKind::function, "Neighbors", "mean(x)",
     "The mean of x over the neighbors, and zero without any."},
    {"pick", NameKind::function, "Neighbors", "pick(value, key, condition, otherwise)",
     "The value at the neighbor with the least key, among those where the condition holds."},
    {"average", NameKind::function, "Neighbors", "average(x)", "The mean of x over all particles."},
    {"r", NameKind::neighbor, "Inside sum, mean and pick", "r", "The distance to the neighbor."},
    {"d", NameKind::neighbor, "Inside sum, mean and pick", "d", "The offset to the neighbor."},
    {"e", NameKind::neighbor, "Inside sum, mean and pick", "e",
     "The direction to the neighbor, d / r, and zero at the same place."},
    {"other", NameKind::neighbor, "Inside sum, mean and pick", "other.NAME",
     "The neighbor's id, vel, species, state, or value of an earlier line."},
    {"matrix", NameKind::neighbor, "Inside sum, mean and pick", "matrix",
     "How this particle's species feels about the neighbor's."},
    {"pair_random", NameKind::function, "Inside sum, mean and pick", "pair_random()",
     "A number from 0 to below 1 that both of the pair get alike, new on each substep."},
    {"if", NameKind::function, "Numbers", "if(condition, a, b)",
     "a if the condition is not 0, else b."},
    {"abs", NameKind::function, "Numbers", "abs(x)", "x without its sign."},
    {"sign", NameKind::function, "Numbers", "sign(x)", "-1, 0 or 1."},
    {"floor", NameKind::function, "Numbers", "floor(x)",
     "The largest whole number that is not above x."},
    {"round", NameKind::function, "Numbers", "round(x)",
     "The nearest whole number, floor(x + 0.5)."},
    {"sqrt", NameKind::function, "Numbers", "sqrt(x)", "The square root."},
    {"exp", NameKind::function, "Numbers", "exp(x)", "Euler's number to the power of x."},
    {"log", NameKind::function, "Numbers", "log(x)", "The natural logarithm."},
    {"sin", NameKind::function, "Numbers", "sin(angle)", "The sine of an angle in radians."},
    {"cos", NameKind::function, "Numbers", "cos(angle)", "The cosine of an angle in radians."},
    {"tan", NameKind::function, "Numbers", "tan(angle)", "The tangent of an angle in radians."},
    {"asin", NameKind::function, "Numbers", "asin(x)",
     "The angle from -pi / 2 to pi / 2 whose sine is x."},
    {"acos", NameKind::function, "Numbers", "acos(x)", "The angle from 0 to pi whose cosine is x."},
    {"tanh", NameKind::function, "Numbers", "tanh(x)",
     "The hyperbolic tangent, which rises smoothly from -1 to 1."},
    {"atan2", NameKind::function, "Numbers", "atan2(y, x)",
     "The angle of the point (x, y), from -pi to pi."},
    {"min", NameKind::function, "Numbers", "min(a, b)", "The smaller of two numbers."},
    {"max", NameKind::function, "Numbers", "max(a, b)", "The larger of two numbers."},
    {"mod", NameKind::function, "Numbers", "mod(x, m)", "The remainder x - m * floor(x / m)."},
    {"clamp", NameKind::function, "Numbers", "clamp(x, low, high)",
     "x, kept between low and high."},
    {"mix", NameKind::function, "Numbers", "mix(a, b, t)",
     "The number or vector that is the share t of the way from a to b."},
    {"smoothstep", NameKind::function, "Numbers", "smoothstep(low, high, x)",
     "Rises smoothly from 0 at low to 1 at high."},
    {"vec", NameKind::function, "Vectors", "vec(x, y)", "A vector. In 3-D it is vec(x, y, z)."},
    {"length", NameKind::function, "Vectors", "length(v)", "The length of a vector."},
    {"dot", NameKind::function, "Vectors", "dot(a, b)", "The dot product."},
    {"cross", NameKind::function, "Vectors", "cross(a, b)",
     "The cross product, which is a number in 2-D."},
    {"unit", NameKind::function, "Vectors", "unit(v)",
     "The vector of length 1 along v, and zero for zero."},
    {"limit", NameKind::function, "Vectors", "limit(v, most)",
     "v, shortened to the length most if it is longer."},
    {"angle", NameKind::function, "Vectors", "angle(v)",
     "In 2-D, the direction of v, from 0 to tau."},
    {"rotate", NameKind::function, "Vectors", "rotate(v, angle)",
     "In 2-D, v turned counterclockwise."},
    {"random", NameKind::function, "Chance", "random()",
     "A number from 0 to below 1, new for each particle and substep."},
    {"normal", NameKind::function, "Chance", "normal()",
     "A number from the bell curve with mean 0 and standard deviation 1."},
    {"random_direction", NameKind::function, "Chance", "random_direction()",
     "A vector of length 1 in a random direction."},
    {"smooth_noise", NameKind::function, "Chance", "smooth_noise(v, t)",
     "Smooth hills between -1 and 1, about 1 wide, that change with t."},
};

/// The parameters that a rule cannot read. Never add to these: older rules may use the name.
constexpr std::string_view other_reserved_keys[] = {"source", "species", "matrix", "colors"};

}  // namespace

std::span<const BuiltInName> built_in_names() { return names; }

const BuiltInName* find_built_in(std::string_view name, BuiltInName::Kind kind) {
  const BuiltInName* found = std::ranges::find_if(
      names, [&](const BuiltInName& each) { return each.name == name && each.kind == kind; });
  return found == std::end(names) ? nullptr : found;
}

bool is_reserved_key(std::string_view key) {
  return find_built_in(key, NameKind::parameter) != nullptr ||
         std::ranges::count(other_reserved_keys, key) > 0;
}

}  // namespace motes::rule
