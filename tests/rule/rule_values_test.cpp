#include <fmt/core.h>

#include <cfloat>
#include <cmath>
#include <functional>
#include <numbers>

#include "support/catch.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr std::array value_backends{Backend::reference, Backend::cpu, Backend::gpu};

/// An expression in `a` and `b`, and its value for a = 2.5 and b = -0.75, worked out by hand.
struct Example {
  std::string expression;
  double expected;
};

/// Checks the examples with `a` and `b` as states, on every backend, and as folded constants.
void check_examples(const std::vector<Example>& examples, const std::string& head = "") {
  constexpr std::size_t per_rule = 14;
  for (std::size_t first = 0; first < examples.size(); first += per_rule) {
    const std::size_t end = std::min(examples.size(), first + per_rule);
    std::string lines;
    for (std::size_t i = first; i < end; ++i) {
      const std::string name = "out" + std::to_string(i);
      lines += fmt::format("state {0} = 99\n{0} = {1}\n", name, examples[i].expression);
    }
    const auto check = [&](const std::string& definitions, Backend backend) {
      Simulation simulation(
          rule_scene(fmt::format("set count = 3\n{}{}{}", definitions, head, lines)), on(backend));
      advance(simulation, 1);
      for (std::size_t i = first; i < end; ++i) {
        INFO(examples[i].expression << " on " << motes::name_of(backend) << " with "
                                    << definitions);
        const double expected = examples[i].expected;
        CHECK_THAT(column_of(simulation, "out" + std::to_string(i))[2],
                   near(expected, 1e-6 * std::max(std::abs(expected), 0.1)));
      }
    };
    for (const Backend backend : value_backends) check("state a = 2.5\nstate b = -0.75\n", backend);
    check("a = 2.5\nb = -0.75\n", Backend::cpu);
    check("slider a = 2.5 from 0 to 9\nslider b = -0.75 from -1 to 1\n", Backend::cpu);
  }
}

/// The largest error of an expression in `a` and `b`, in units of the last place of its result or
/// of `least_size`, if that is larger.
double worst_error(const std::string& expression, const std::string& a, const std::string& b,
                   const std::function<double(double, double)>& exact,
                   double least_size = FLT_MIN) {
  Simulation simulation(rule_scene("set count = 20000\nstate a = " + a + "\nstate b = " + b +
                                   "\nstate out = 0\nout = " + expression),
                        on(Backend::cpu));
  advance(simulation, 1);
  const std::vector<double> as = column_of(simulation, "a");
  const std::vector<double> bs = column_of(simulation, "b");
  const std::vector<double> results = column_of(simulation, "out");
  double worst = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const double expected = exact(as[i], bs[i]);
    const double last_place =
        std::ldexp(FLT_EPSILON, std::ilogb(std::max(std::abs(expected), least_size)));
    worst = std::max(worst, std::abs(results[i] - expected) / last_place);
  }
  return worst;
}

}  // namespace

TEST_CASE("Each operator of a rule gives its value, with the right precedence") {
  check_examples(
      {{"a + b", 1.75},
       {"a - b", 3.25},
       {"a * b", -1.875},
       {"a / b", -10.0 / 3},
       {"-a", -2.5},
       {"a^2", 6.25},
       {"a**3", 15.625},
       {"-a^2", -6.25},
       {"b^3", -0.421875},
       {"a^-2", 0.16},
       {"a^0", 1},
       {"(a + 1.5)^1.5", 8},
       {"2^(a + 0.5)^2", 512},
       {"b^(a + 0.5)", -0.421875},
       {"b^(a - 0.5)", 0.5625},
       {"(a - 0.5)^20", 1048576},
       {"a - b - 1", 2.25},
       {"a / 5 / 2", 0.25},
       {"1 + a * b", -0.875},
       {"(1 + a) * b", -2.625},
       {"2 * -a", -5},
       {"a < b", 0},
       {"b < a", 1},
       {"a <= 2.5", 1},
       {"a < 2.5", 0},
       {"a > b", 1},
       {"a >= 2.5", 1},
       {"b >= a", 0},
       {"a == 2.5", 1},
       {"a == b", 0},
       {"a != b", 1},
       {"a != 2.5", 0},
       {"a and b", 1},
       {"a and 0", 0},
       {"0 or b", 1},
       {"0 * a or 0", 0},
       {"not a", 0},
       {"not a < b", 1},
       {"a or b and 0", 1},
       {"not a or b", 1},
       {"a > 0 && !(b > 0) || 0", 1},
       {"a \u2212 b \u00D7 2", 4},
       {"1.5e1 + .5 + a", 18},
       {"pi * a", 2.5 * pi},
       {"tau + b", 2 * pi - 0.75},
       {"id + time + a", 4.5},
       {"count + world_width + reach + substeps + dimensions + species_count + a", 50.5}});
}

TEST_CASE("Each function of numbers gives its value") {
  check_examples({{"abs(b)", 0.75},
                  {"sign(a)", 1},
                  {"sign(b)", -1},
                  {"sign(a - 2.5)", 0},
                  {"floor(a)", 2},
                  {"floor(b)", -1},
                  {"round(a)", 3},
                  {"round(-a)", -2},
                  {"sqrt(a)", 1.58113883},
                  {"exp(b)", 0.472366553},
                  {"log(a)", 0.916290732},
                  {"sin(a)", 0.598472144},
                  {"cos(a)", -0.801143616},
                  {"tan(b)", -0.931596460},
                  {"asin(b)", -0.848062079},
                  {"acos(b)", 2.41885841},
                  {"tanh(b)", -0.635148952},
                  {"atan2(a, b)", 1.86225312},
                  {"atan2(b, -a)", -2.85013586},
                  {"min(a, b)", -0.75},
                  {"max(a, b)", 2.5},
                  {"mod(b, a)", 1.75},
                  {"mod(a, b)", -0.5},
                  {"clamp(a, b, 1)", 1},
                  {"clamp(b, 0, a)", 0},
                  {"clamp(1, b, a)", 1},
                  {"mix(a, b, 0.25)", 1.6875},
                  {"smoothstep(2, 4, a)", 0.15625},
                  {"smoothstep(0, 1, b)", 0},
                  {"smoothstep(0, 1, a)", 1},
                  {"if(b, a, 7)", 2.5},
                  {"if(a < 0, 1 / (a - 2.5), b)", -0.75},
                  {"if(a > 0, 3, sqrt(b))", 3},
                  {"twice(a) + twice(vec(a, b)).y", 3.5}},
                 "twice(r) = 2 * r\n");
}

TEST_CASE("Each function of vectors gives its value") {
  check_examples({{"(v + w).x", 5.5},
                  {"(v - w).y", -4.75},
                  {"(-v).x", -2.5},
                  {"(a * w).y", 10},
                  {"(w * b).x", -2.25},
                  {"(w / a).y", 1.6},
                  {"length(w)", 5},
                  {"length(v)^2", 6.8125},
                  {"dot(v, w)", 4.5},
                  {"cross(v, w)", 12.25},
                  {"unit(w).y", 0.8},
                  {"length(unit(0 * v))", 0},
                  {"limit(w, a).x", 1.5},
                  {"limit(w, 9).x", 3},
                  {"angle(w)", 0.927295218},
                  {"angle(v)", 5.99172851},
                  {"rotate(w, pi / 2).x", -4},
                  {"rotate(w, pi / 2).y", 3},
                  {"mix(v, w, 0.5).y", 1.625},
                  {"if(b > 0, v, w).x", 3}},
                 "v = vec(a, b)\nw = vec(a + 0.5, 4)\n");
  check_examples({{"length(w)", 7},
                  {"dot(v, w)", 8.75},
                  {"cross(v, w).x", -7.5},
                  {"cross(v, w).y", -13},
                  {"cross(v, w).z", 9},
                  {"unit(w).z", 6.0 / 7},
                  {"limit(w, 3.5).z", 3},
                  {"(v + w).z", 7}},
                 "set dimensions = 3\nv = vec(a, b, 1)\nw = vec(a - 0.5, 3, 6)\n");
}

TEST_CASE("A rule's own functions are accurate to a few units in the last place") {
  const std::string any = "(2 * random() - 1)";
  CHECK(worst_error("exp(a)", "85 * " + any, "0", [](double a, double) { return std::exp(a); }) <
        2);
  CHECK(worst_error("log(a)", "exp(85 * " + any + "^5)", "0",
                    [](double a, double) { return std::log(a); }) < 2);
  CHECK(worst_error("tanh(a)", "12 * " + any + "^5", "0",
                    [](double a, double) { return std::tanh(a); }) < 4);
  CHECK(worst_error("a^b", "exp(5 * " + any + ")", "16 * " + any,
                    [](double a, double b) { return std::pow(a, b); }) < 4);
  CHECK(worst_error("atan2(a, b)", any + "^3", any,
                    [](double a, double b) { return std::atan2(a, b); }) < 4);
  CHECK(worst_error("asin(a)", any, "0", [](double a, double) { return std::asin(a); }) < 5);
  CHECK(worst_error("acos(a)", any, "0", [](double a, double) { return std::acos(a); }) < 5);
  CHECK(worst_error("tan(a)", "10 * " + any, "0", [](double a, double) { return std::tan(a); }) <
        5);
  CHECK(worst_error("sin(a)", "10 * " + any, "0", [](double a, double) { return std::sin(a); }) <
        3);
  CHECK(worst_error("cos(a)", "10 * " + any, "0", [](double a, double) { return std::cos(a); }) <
        3);
  // A large angle, such as the time, is reduced without losing more than the last place of 1.
  CHECK(worst_error(
            "sin(a)", "1e6 * " + any, "0", [](double a, double) { return std::sin(a); }, 1) < 2);
}

TEST_CASE("Quotients and remainders of whole numbers are exact") {
  for (const Backend backend : value_backends) {
    Simulation simulation(
        rule_scene("set count = 3000\nslider n = 41 from 1 to 99\nstate row = 0\n"
                   "state place = 0\nstate whole = 0\nbig = id * 5591\n"
                   "row = floor(big / n)\nplace = mod(big, 25)\nwhole = id * 49 / 49"),
        on(backend));
    advance(simulation, 1);
    std::vector<double> rows, places, ids;
    for (int id = 0; id < 3000; ++id) {
      const int row = id * 5591 / 41;
      rows.push_back(row);
      places.push_back(id * 5591 % 25);
      ids.push_back(id);
    }
    INFO(motes::name_of(backend));
    CHECK(column_of(simulation, "row") == rows);
    CHECK(column_of(simulation, "place") == places);
    CHECK(column_of(simulation, "whole") == ids);
  }
}

TEST_CASE("A rule's random numbers have their distributions, and no call repeats another") {
  Simulation simulation(rule_scene(R"(set count = 40000
      set dimensions = 3
      state u = 0
      state n = 0
      state before = 0
      state twin = 0
      state way = vec(0, 0, 0)
      before = u
      u = random()
      twin = random()
      n = normal()
      way = random_direction()
      measure inside = average(u >= 0 and u < 1)
      measure mean_u = average(u)
      measure square_u = average(u^2)
      measure with_twin = average(u * twin)
      measure with_before = average(u * before)
      measure mean_n = average(n)
      measure square_n = average(n^2)
      measure fourth_n = average(n^4)
      measure drift = length(average(way))
      measure upward = average(way.z^2)
      measure misfit = average(abs(length(way) - 1)))"),
                        on(Backend::cpu));
  advance(simulation, 2);
  // Each margin is at least four standard errors.
  CHECK(measured(simulation, "inside") == 1);
  CHECK_THAT(measured(simulation, "mean_u"), near(0.5, 0.006));
  CHECK_THAT(measured(simulation, "square_u"), near(1.0 / 3, 0.006));
  CHECK_THAT(measured(simulation, "with_twin"), near(0.25, 0.005));
  CHECK_THAT(measured(simulation, "with_before"), near(0.25, 0.005));
  CHECK_THAT(measured(simulation, "mean_n"), near(0, 0.02));
  CHECK_THAT(measured(simulation, "square_n"), near(1, 0.03));
  CHECK_THAT(measured(simulation, "fourth_n"), near(3, 0.2));
  CHECK(measured(simulation, "drift") < 0.015);
  CHECK_THAT(measured(simulation, "upward"), near(1.0 / 3, 0.006));
  CHECK(measured(simulation, "misfit") < 1e-6);
}

TEST_CASE("Smooth noise is bounded and smooth, about 1 wide, and fixed by the seed") {
  const std::string text = R"(state here = smooth_noise(pos, 0.4)
      state again = 0
      again = smooth_noise(pos, 0.4)
      measure bounded = average(abs(here) < 1 and here == again)
      measure power = average(here^2)
      measure jumps = average(abs(smooth_noise(pos * 1.0001, 0.401) - here) > 0.03)
      measure far = average(here * smooth_noise(pos + 2 * unit(pos), 0.4)) / power
      measure later = average(here * smooth_noise(pos, 2.4)) / power)";
  for (const char* dimensions : {"dimensions=2", "dimensions=3"}) {
    Simulation simulation(rule_scene(text, {dimensions}), on(Backend::cpu));
    advance(simulation, 1);
    CHECK(measured(simulation, "bounded") == 1);
    CHECK_THAT(measured(simulation, "power"), between(0.05, 0.3));
    CHECK(measured(simulation, "jumps") == 0);
    CHECK_THAT(measured(simulation, "far"), near(0, 0.15));
    CHECK_THAT(measured(simulation, "later"), near(0, 0.15));
  }
  const std::string fixed = "set count = 1\nstate n = smooth_noise(vec(0.3, 0.6), 0.2)";
  CHECK(column_of(Simulation(rule_scene(fixed, {}, 1), {}), "n") !=
        column_of(Simulation(rule_scene(fixed, {}, 2), {}), "n"));
}

}  // namespace motes::test
