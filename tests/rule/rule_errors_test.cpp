#include <fmt/core.h>

#include "models/rule/rule.hpp"
#include "rule/lexer.hpp"
#include "support/catch.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

std::string error_in(const std::string& text) {
  const auto error = rule::check_text(text).error;
  return error ? error->text() : "no error";
}

std::string repeated(const std::string& piece, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += fmt::format(fmt::runtime(piece), i + 1, i);
  return text;
}

}  // namespace

TEST_CASE("A mistake in a rule is named with its line and column, and with what would be right") {
  struct Mistake {
    const char* text;
    const char* place;
    const char* advice;
  };
  const Mistake mistakes[] = {
      {"\nvel = 3", "line 2, column 7", "`vel` is a vector, but this is a number"},
      {"slider noise = 1 from 0 to 2\n\nx = nosie", "line 3, column 5",
       "`nosie` is not known; did you mean `noise`?"},
      {"x = qwerty", "line 1, column 5", "define it in a line above"},
      {"x = y\ny = 1", "line 1, column 5", "must stand above its use"},
      {"age += 1", "line 1, column 1", "`state age = 0`"},
      {"x = 1\ny = 2x", "line 2, column 6", "`2 * x`"},
      {"x = if id then 1 else 2", "line 1, column 8", "if(condition, a, b)"},
      {"if id > 0: x = 1", "line 1, column 1", "if(condition, a, b)"},
      {"x = id ? 1 : 2", "line 1, column 8", "if(condition, a, b)"},
      {"for i in neighbors", "line 1, column 1", "no loops"},
      {"x = sum(other.pos).x", "line 1, column 9", "`pos + d`"},
      {"x = 1 < id < 3", "line 1, column 12", "`a < b and b < c`"},
      {"x = id % 2", "line 1, column 8", "mod(x, m)"},
      {"x = 1; y = 2", "line 1, column 6", "a line of its own"},
      {"x = 1 // half", "line 1, column 7", "`#`"},
      {"x = (1 + 2\ny = 3", "line 1, column 5", "never closed"},
      {"x = 1 +\n2", "line 1, column 8", "while a bracket is open"},
      {"x = pow(id, 2)", "line 1, column 5", "`x^y`"},
      {"x = min(1)", "line 1, column 5", "`min(a, b)`"},
      {"x = vel * vel", "line 1, column 9", "dot(a, b)"},
      {"x = vel + 1", "line 1, column 9", "two numbers or two vectors"},
      {"x = vel.z", "line 1, column 9", "only in 3-D"},
      {"set dimensions = 3\nx = angle(vel)", "line 2, column 5", "only in 2-D"},
      {"x = r", "line 1, column 5", "only inside `sum`"},
      {"x = sum(mean(r))", "line 1, column 9", "cannot stand inside"},
      {"x = sum(random())", "line 1, column 9", "pair_random()"},
      {"state s = sum(1)", "line 1, column 11", "only in the lines of the step"},
      {"pos += vec(1, 0)\nx = sum(1)", "line 1, column 1", "below the last use of neighbors"},
      {"f(x) = f(x)", "line 1, column 8", "cannot call itself"},
      {"f(x) = x * vel", "line 1, column 12", "as an argument"},
      {"f(x) = x + random()", "line 1, column 12", "a function cannot use `random`"},
      {"color = mix(color, 1, 0.1)", "line 1, column 13", "a `state` of another name"},
      {"measure m = vel.x", "line 1, column 13", "`average(vel)`"},
      {"t = id\nmeasure m = average(t)", "line 2, column 21", "`state`"},
      {"slider s = 1 from 0 to 2\nmeasure s = 1", "line 2, column 9", "a slider"},
      {"slider count = 1 from 0 to 2", "line 1, column 8", "built-in parameter"},
      {"slider s = 1", "line 1, column 13", "`from`"},
      {"slider s = 1 from 0 to 2 log", "line 1, column 19", "above 0"},
      {"slider s = 1 from 0 to 2\ns = 2", "line 2, column 1", "only the user changes"},
      {"state v = vel\nstate v_x = 0", "line 2, column 7", "already a column `v_x`"},
      {"state vx = 0", "line 1, column 7", "already a column `vx`"},
      {"set cuont = 5", "line 1, column 5", "did you mean `count`?"},
      {"set count = -5", "line 1, column 13", "whole number from 0"},
      {"set boundary = wall", "line 1, column 16", "wrap, bounce, open"},
      {"set view.glow = bright", "line 1, column 17", "a number from"},
      {"set view.background = #102030", "line 1, column 30", "in quotes"},
      {"set matrix = [[1, 2], [3]]", "line 1, column 14", "matrix[1]"},
      {"set source = \"x\"", "line 1, column 5", "no built-in parameter"},
      {"x = 1e39", "line 1, column 5", "out of range"},
      {"\u03B1 = 1 # \u00E9\r\n\u03B2 = \u03B1 @", "line 2, column 7", "`@`"},
      {"x = 1 # caf\xE9", "line 1, column 12", "UTF-8"}};
  for (const auto& [text, place, advice] : mistakes) {
    INFO(text);
    CHECK_THAT(error_in(text), mentions(std::string(place) + ": "));
    CHECK_THAT(error_in(text), mentions(advice));
  }
}

TEST_CASE("What a newcomer tries gets the way to write it") {
  const std::pair<const char*, const char*> attempts[] = {
      {"gap = 1 - r", "write a function"},
      {"vel = if(id, 0, vel)", "`vec(0, 0)`"},
      {"measure n = sum(1)", "count * average"},
      {"x = max(id)", "`pick`"},
      {"x = random(-2, 2)", "mix(a, b, random())"},
      {"set count 100", "`=` is missing"},
      {"x = count(id > 1)", "sum(condition)"},
      {"other.a = 1", "only itself"},
      {"set seed = 3", "--seed"},
      {"set view.yaw = 3", "dimensions = 3"},
      {"color = #FF0000", "from 0 to 1"},
      {"color = red", "from 0 to 1"},
      {"set reach = 2 * 0.6", "no formulas"},
      {"start vel.x = 1", "whole vector"},
      {"x = e^2", "exp(x)"}};
  for (const auto& [text, advice] : attempts) CHECK_THAT(error_in(text), mentions(advice));
  CHECK(rule::source_from_file("```rule\r\nvel *= 2\r\n```\r\n") == "\nvel *= 2\n\n");
}

TEST_CASE("A value that is never used gets a warning") {
  const auto warning = [](const char* text) {
    return rule::check_text(text).warnings.at(0).text();
  };
  CHECK_THAT(warning("colour = 1"), mentions("`colour` is never used; did you mean `color`?"));
  CHECK_THAT(warning("velocity = pos"), mentions("did you mean `vel`?"));
  CHECK_THAT(warning("state energy = 1\nenrgy = energy - 1"), mentions("did you mean `energy`?"));
  CHECK_THAT(warning("age = 0\nage += 1"), mentions("`state`"));
  CHECK_THAT(warning("set species = 3\nset matrix = [[1]]"), mentions("the matrix decides"));
  CHECK(rule::check_text("k = 2\nf(x) = k * x\nn = id\nvel.x = f(sum(other.n))").warnings.empty());
}

TEST_CASE("A rule as people type it gives what the clean one gives") {
  const std::uint64_t clean = hash_after(
      rule_scene("set count = 50\nset boundary = bounce\nvel.x = -(id > 3 and id < 9) * pi^2"), 3);
  for (const char* text : {"\uFEFFset count = 50;\r\nset boundary = \u201Cbounce\u201D\r\n\tvel.x "
                           "= \u2212(id > 3 && id < 9) * pi**2;\r\n",
                           "set count=5e1 # Few.\rset boundary='Bounce'\r\rvel . x=-(id>3 and # "
                           "Both.\n id<9)\u00A0\u00D7 \u03C0^2"}) {
    INFO(text);
    CHECK(hash_after(rule_scene(text), 3) == clean);
  }
}

TEST_CASE("A rule's own names hide built-in functions and constants from their line on") {
  Simulation simulation(rule_scene(R"(set count = 1
      state before = tau
      old(x) = abs(x) + tau
      slider tau = 2 from 0 to 9
      abs(pos) = 10 * pos
      state after = abs(-1) + tau
      state kept = old(-1))"),
                        {});
  CHECK_THAT(column_of(simulation, "before")[0], near(6.283185, 1e-6));
  CHECK(column_of(simulation, "after")[0] == -8);
  CHECK_THAT(column_of(simulation, "kept")[0], near(7.283185, 1e-6));
}

TEST_CASE("A rule that moves twice, or assigns its only species, gets a warning") {
  CHECK_THAT(rule::check_text("\npos += vel").warnings.at(0).text(),
             mentions("line 2, column 1: this moves the particle twice"));
  CHECK_THAT(rule::check_text("species = 1").warnings.at(0).text(), mentions("only one species"));
  CHECK(rule::check_text("set species = 2\nspecies = 1\npos += vec(1, 0)").warnings.empty());
}

TEST_CASE("Each limit of a rule is allowed in full, and refused by name beyond") {
  const auto check_limit = [](int limit, const std::string& name, const auto& text_of) {
    INFO(name);
    CHECK(error_in(text_of(limit)) == "no error");
    CHECK_THAT(error_in(text_of(limit + 1)), mentions(name));
  };
  check_limit(256 * 1024, "256 KiB",
              [](int n) { return std::string(static_cast<std::size_t>(n), '#'); });
  check_limit(64, "64 levels",
              [](int n) { return "x = " + repeated("(", n) + "id" + repeated(")", n); });
  check_limit(64, "64 levels", [](int n) { return "x = " + repeated("-", n) + "id"; });
  check_limit(64, "64 levels", [](int n) {
    return "f1(x) = x\n" + repeated("f{0}(x) = f{1}(x)\n", n).substr(14) +
           fmt::format("y = f{}(id)", n);
  });
  check_limit(20'000, "20,000 operations",
              [](int n) { return "vel.x = id" + repeated("+{0}", n); });
  check_limit(8, "8 passes",
              [](int n) { return "state s = id\n" + repeated("s = sum(other.s)\n", n); });
  check_limit(16, "16 numbers of state", [](int n) { return repeated("state s{0} = 0\n", n); });
  check_limit(1000, "1 to 1000", [](int n) { return fmt::format("set substeps = {}", n); });
  check_limit(1000, "1,000 sliders",
              [](int n) { return repeated("slider s{0} = 0 from 0 to 1\n", n); });
  check_limit(1000, "1,000 measures", [](int n) { return repeated("measure m{0} = {0}\n", n); });
  check_limit(1024, "1,024 different numbers",
              [](int n) { return repeated("vel.x += sum(r + {0})\n", n); });
}

TEST_CASE("A short text that would expand without end is refused") {
  const std::string doubling =
      "f0(x) = x + 1\n" + repeated("f{0}(x) = f{1}(f{1}(x))\n", 60) + "y = f60(id)";
  CHECK_THAT(error_in(doubling), mentions("20,000 operations"));
  const std::string idle =
      "f0(x) = x\n" + repeated("f{0}(x) = f{1}(f{1}(x))\n", 60) + "y = f60(id)";
  CHECK_THAT(error_in(idle), mentions("20,000 operations"));
  CHECK_THAT(error_in("x = " + std::string(200'000, '(')), mentions("64 levels"));
  CHECK_THAT(error_in("set matrix = " + std::string(200'000, '[')), mentions("64 levels"));
  CHECK_THAT(error_in("x = vel" + repeated(".x", 100'000)), mentions("64 levels"));
}

TEST_CASE("Any bytes can be cut into tokens for an editor's colors") {
  using enum rule::Token::Kind;
  std::vector<rule::Token::Kind> kinds;
  for (const rule::Token& token : rule::tokenize("slider to = 1 to $ # c\n\xFF 'x'"))
    kinds.push_back(token.kind);
  CHECK(kinds == std::vector{keyword, name, symbol, number, keyword, invalid, comment, line_end,
                             invalid, quoted, text_end});
}

}  // namespace motes::test
