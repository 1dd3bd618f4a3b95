#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/fields.hpp"
#include "io/imports/imports.hpp"
#include "motes/error.hpp"
#include "motes/matrix.hpp"

namespace motes::imports {
namespace {

constexpr std::size_t colors = 4;  // Green, red, white, blue.
constexpr std::size_t first_count = 2 * colors * colors;
constexpr std::size_t model_length = first_count + colors + 1;
/// The largest strength that that program's Randomize draws.
constexpr double max_random_strength = 80;

/// That program's patterns depend on the order in which it computes the pairs of species.
Value::List passes() {
  constexpr std::array<std::array<int, colors>, colors> neighbors{
      {{0, 1, 2, 3}, {1, 0, 2, 3}, {2, 0, 1, 3}, {2, 0, 1, 3}}};
  Value::List list;
  for (std::size_t mover = 0; mover < colors; ++mover) {
    for (const int neighbor : neighbors[mover])
      list.emplace_back(Value::List{static_cast<int>(mover), neighbor});
  }
  return list;
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  TableNumbers reader(' ');
  for_each_row(text, ' ', [&](const std::vector<std::string>& cells, std::size_t line) {
    for (const std::string& cell : cells)
      numbers.push_back(reader.read(cell, line, fmt::format("number {}", numbers.size() + 1)));
    return true;
  });
  reader.finish();
  return numbers;
}

std::size_t words_in(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  std::size_t words = 0;
  for (std::size_t at = text.find_first_not_of(blanks); at != std::string_view::npos; ++words)
    at = text.find_first_not_of(blanks, text.find_first_of(blanks, at));
  return words;
}

}  // namespace

bool is_hunar_model(std::string_view text) {
  // Semicolons and ampersands divide a matrix that is written on one line.
  if (text.find_first_of("+-.0123456789") != 0 ||
      text.find_first_of(";&") != std::string_view::npos)
    return false;
  const std::size_t words = words_in(text);
  // An editor may have wrapped the line, and no square matrix has so many entries.
  return words == model_length ||
         (words > 1 && trimmed(text).find_first_of("\r\n") == std::string_view::npos);
}

Document hunar_model(std::string_view text) {
  if (const std::size_t count = words_in(text); count != model_length) {
    throw InputError(fmt::format(
        "has {} numbers, but a model of hunar4321's particle life has 37.{}", count,
        count > model_length ? " Its forks write longer files, whose numbers mean other things"
                             : ""));
  }
  const std::vector<double> numbers = numbers_in(text);
  if (numbers.size() != model_length) throw InputError("has quotes among its numbers");
  const auto matrix_from = [&](std::size_t first) {
    return Matrix::of(colors, [&](auto i, auto j) { return numbers[2 * colors * i + first + j]; })
        .value();
  };
  Value::List counts;
  double count = 0;
  for (std::size_t i = first_count; i < first_count + colors; ++i) {
    counts.emplace_back(numbers[i]);
    count += static_cast<double>(
        whole_number(fmt::format("number {}, a count,", i + 1), numbers[i], 0, max_particles));
  }
  if (count == 0) throw InputError("has no particles: all four counts are 0");
  const double viscosity = number_in("the last number, the viscosity,", numbers.back(), {0, 1});

  Document document(foreign_life({1600, 900}, 80, 4));
  document.scene.params.set(
      std::vector<Change>{{"law", "flat"},
                          {"core_radius", 0},
                          {"core_strength", 0},
                          {"gain", 0.01},
                          {"generator_strength", max_random_strength},
                          {"friction_decay", rounded(1 - viscosity, 12)},
                          {"boundary", "bounce"},
                          {"species", static_cast<int>(colors)},
                          {"matrix", matrix_from(0)},
                          {"radii", matrix_from(colors)},
                          {"count", count},
                          {"species_shares", counts},
                          {"passes", passes()},
                          {"colors", Value::List{"#64FA0A", "#FA0A64", "#FAFAFA", "#6464FA"}}});
  document.scene.check();
  document.notes.emplace_back(
      "Not in the file, and assumed: a world of 1600 x 900 with bouncing walls, and particles "
      "scattered at random.");
  return document;
}

}  // namespace motes::imports
