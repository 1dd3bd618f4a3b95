#include "support/random_rules.hpp"

#include <fmt/core.h>

#include <vector>

namespace motes::test {
namespace {

/// Writes expressions from patterns, in which N stands for a number and V for a vector.
class RuleWriter {
 public:
  RuleWriter(Random random, bool smooth) : random_(random), smooth_(smooth) {}

  std::string rule() {
    is_3d_ = random_.below(3) == 0;
    std::string text = fmt::format("set dimensions = {}\n", is_3d_ ? 3 : 2);
    text += "set count = " + one_of({"40", "150", "333"});
    text += "\nset boundary = " + one_of({"wrap", "wrap", "bounce", "open"});
    text += "\nset reach = " + one_of({"1", "1", "1.7", "0"});
    for (const char* side : {"width", "height", "depth"})
      text += fmt::format("\nset world_{} = {}", side, one_of({"1.5", "5", "9.3"}));
    text += "\nset species = " + one_of({"1", "3", "20"});
    text += "\nset substeps = " + (smooth_ ? "1" : one_of({"1", "2"}));
    text +=
        "\nslider k = 0.7 from 0 to 1\nstate a = random()\nstate b = normal()\n"
        "state u = random_direction()\nstart vel = random_direction() / 10\n"
        "f(x, v) = x * v - k * v\n";
    for (int line = 0; line < 5; ++line) {
      const bool is_vector = random_.below(2) == 0;
      const std::string name = fmt::format("t{}", line);
      text += name + " = " + expand(is_vector ? "V" : "N", 3) + "\n";
      (is_vector ? vectors_ : numbers_).push_back(name);
      if (!smooth_ && random_.below(8) == 0) text += expand("species += N > 0\n", 1);
    }
    // Every line counts, and `tanh` keeps the state near 1.
    for (const std::string& name : numbers_) text += "a = tanh(a + " + name + ")\n";
    for (const std::string& name : vectors_) text += "u = limit(u + " + name + ", 2)\n";
    return text + expand("b = tanh(N)\nvel = limit(V, 1) / 10\ncolor = N\n", 2);
  }

 private:
  using Choices = std::vector<std::string>;

  std::string one_of(const Choices& choices) {
    return choices[static_cast<std::size_t>(random_.below(static_cast<int>(choices.size())))];
  }

  std::string expand(const std::string& pattern, int depth) {
    std::string text;
    for (const char letter : pattern) {
      if (letter == '[' || letter == ']') {  // These enclose what is evaluated for each neighbor.
        among_neighbors_ = letter == '[';
      } else if (letter == '{' || letter == '}') {
        in_average_ = letter == '{';
      } else if (letter == 'N' || letter == 'V') {
        const Choices choices = depth <= 0 ? leaves(letter == 'V') : operations(letter == 'V');
        text += "(" + expand(one_of(choices), depth - 1 - random_.below(4) / 3) + ")";
      } else {
        text += letter;
      }
    }
    return text;
  }

  Choices leaves(bool is_vector) {
    const Choices& own = is_vector ? vectors_ : numbers_;
    Choices choices = own;
    const auto add = [&](const Choices& more) {
      choices.insert(choices.end(), more.begin(), more.end());
    };
    if (among_neighbors_) {
      add({"other." + one_of(own), "other." + own.back()});
      add(is_vector ? Choices{"d / 5", "e", "e"}
                    : Choices{"r / 5", "r / 5", "matrix", "pair_random()"});
      if (!smooth_)
        add(is_vector ? Choices{"d / r"} : Choices{"1 / r", "other.id", "other.species"});
    } else {
      add(is_vector ? Choices{"pos / 5", "random_direction()"}
                    : Choices{"random()", "normal()", "k", "0.3"});
      if (!smooth_ && !is_vector) add({"id", "species", "time", "0", "-1"});
    }
    return choices;
  }

  Choices operations(bool is_vector) const {
    Choices choices;
    const auto add = [&](const Choices& more) {
      choices.insert(choices.end(), more.begin(), more.end());
    };
    if (is_vector) {
      add({"V + V", "V - V", "N * V", "V / (1 + N^2)", "-V", "mix(V, V, N)", "limit(V, 1)",
           "f(N, V)"});
      add(is_3d_ ? Choices{"vec(N, N, N)", "cross(V, V)"} : Choices{"vec(N, N)", "rotate(V, N)"});
      if (!smooth_) add({"unit(V)", "if(N > N, V, V)", "V / N"});
    } else {
      add({"N + N", "N - N", "N * N", "sin(N)", "cos(N)", "tanh(N)", "exp(-N^2)", "log(1 + abs(N))",
           "min(N, N)", "max(N, N)", "dot(V, V)", "length(V)", "V.y", "smoothstep(-1, 1, N)",
           "smooth_noise(V, N)", "(1 + abs(N))^k", "atan2(N, 1)"});
      if (!smooth_) {
        add({"N / N", "N^N", "N^-3", "sqrt(N)", "log(N)", "exp(N)", "tan(N)", "asin(N)", "floor(N)",
             "round(N)", "mod(N, N)", "sign(N)", "N < N or N == N", "N >= N and not N != N",
             "if(N, N, N)", "atan2(N, N)", "clamp(N, N, N)"});
      }
    }
    if (among_neighbors_ || in_average_) return choices;
    const std::string value = is_vector ? "V" : "N";
    const Choices gatherings{
        "mean([" + value + "])", "sum([" + value + "]) / 30", "average({" + value + "})",
        fmt::format("pick([{0}, {1}], {0})", value,
                    smooth_ ? "pair_random(), other.id != id + 1" : "N, N > 0")};
    for (int times = 0; times < 2; ++times) add(gatherings);
    return choices;
  }

  Random random_;
  bool smooth_;
  bool is_3d_ = false;
  bool among_neighbors_ = false;
  bool in_average_ = false;
  Choices numbers_{"a", "b"};
  Choices vectors_{"vel", "u"};
};

}  // namespace

std::string random_rule(Random random, bool smooth) { return RuleWriter(random, smooth).rule(); }

}  // namespace motes::test
