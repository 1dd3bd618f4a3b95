#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "models/life/life.hpp"

namespace motes::life {
namespace {

/// The cell that is being generated. Species are numbered in a cycle, so each has a next and a
/// previous one.
struct Entry {
  int row;
  int column;
  int species;
  Random random;  ///< The same for all entries of a matrix.

  bool is_diagonal() const { return row == column; }
  int steps_ahead() const { return (column - row + species) % species; }
  int steps_apart() const { return std::min(steps_ahead(), species - steps_ahead()); }

  /// A random number from -1 to 1, which is the same for the same two arguments.
  float drawn_for(int first, int second) const {
    return random.of(static_cast<std::uint64_t>(first))
        .of(static_cast<std::uint64_t>(second))
        .between(-1, 1);
  }
  float independent() const { return drawn_for(row, column); }
  float symmetric() const { return drawn_for(std::min(row, column), std::max(row, column)); }
  /// Adds a little noise, so that a patterned matrix differs from seed to seed.
  float jittered(float value) const { return value + 0.12f * independent(); }
};

struct Generator {
  const char* name;
  float (*entry)(const Entry&);
};

constexpr std::array<Generator, 14> generators{{
    {"random", [](const Entry& e) { return e.independent(); }},
    {"symmetric", [](const Entry& e) { return e.symmetric(); }},
    {"unrequited",
     [](const Entry& e) {
       return e.is_diagonal() ? e.jittered(0.3f)
                              : (e.row < e.column ? e.symmetric() : -e.symmetric());
     }},
    {"chains",
     [](const Entry& e) {
       return e.jittered(e.is_diagonal() ? 0.8f : (e.steps_apart() == 1 ? 0.45f : -0.8f));
     }},
    {"snakes",
     [](const Entry& e) {
       return e.is_diagonal() ? e.jittered(0.88f)
                              : (e.steps_ahead() == 1 ? 0.22f + 0.05f * e.independent() : 0);
     }},
    {"cyclic_chase",
     [](const Entry& e) {
       return e.jittered(e.is_diagonal() ? 0.15f
                                         : (2 * e.steps_ahead() <= e.species ? 0.75f : -0.75f));
     }},
    {"predator_prey",
     [](const Entry& e) {
       return e.jittered(e.row == 0 ? (e.is_diagonal() ? -0.6f : 0.85f)
                                    : (e.column == 0 ? -0.88f : (e.is_diagonal() ? 0.45f : -0.1f)));
     }},
    {"sparse",
     [](const Entry& e) {
       return e.drawn_for(e.row, e.column + max_species) > 0.4f ? e.independent() : 0;
     }},
    {"clans",
     [](const Entry& e) {
       return e.row / 2 == e.column / 2 ? 0.5f + 0.4f * e.independent() : e.jittered(-0.6f);
     }},
    {"shells",
     [](const Entry& e) {
       return e.jittered(0.88f - 1.1f * static_cast<float>(e.row + e.column) /
                                     static_cast<float>(std::max(1, 2 * e.species - 2)));
     }},
    {"nucleus",
     [](const Entry& e) {
       return e.jittered(e.column == 0 ? 0.88f : (e.row == 0 ? 0.15f : -0.25f));
     }},
    {"salts",
     [](const Entry& e) { return e.jittered((e.row + e.column) % 2 == 0 ? -0.8f : 0.8f); }},
    {"oil_and_water", [](const Entry& e) { return e.jittered(e.is_diagonal() ? 0.0f : -0.85f); }},
    {"waves",
     [](const Entry& e) {
       return 0.85f * on_circle(static_cast<double>(e.steps_ahead()) / e.species - 0.16 +
                                0.06 * e.drawn_for(0, max_species))
                          .x -
              0.15f;
     }},
}};

}  // namespace

std::vector<std::string> generator_names() { return names_in(generators); }

Matrix generate_matrix(const Params& params, std::size_t species, Random random) {
  const Generator& generator = generators.at(static_cast<std::size_t>(params.choice("generator")));
  const double strength = params["generator_strength"].number();
  return Matrix::of(species, [&](std::size_t row, std::size_t column) {
    const float share = generator.entry(
        {static_cast<int>(row), static_cast<int>(column), static_cast<int>(species), random});
    return rounded(strength * std::round(std::clamp(share, -1.0f, 1.0f) * 100) / 100, 6);
  });
}

}  // namespace motes::life
