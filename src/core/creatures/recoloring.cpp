#include "core/creatures/recoloring.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/oklab.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"

namespace motes {
namespace {

float color_distance(Color one, Color other) {
  const Oklab a = to_oklab(one);
  const Oklab b = to_oklab(other);
  return length({a.lightness - b.lightness, a.a - b.a, a.b - b.b});
}

}  // namespace

std::vector<int> species_among(const ModelInfo& info, const Particles& particles) {
  const auto column = species_column_of(info);
  if (!column) return {};
  std::set<int> found;
  for (const float species : particles[*column]) found.insert(static_cast<int>(species));
  return {found.begin(), found.end()};
}

std::vector<int> renumbering(std::span<const int> species, const SpeciesPlan& plan) {
  std::vector<int> numbers(max_species);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (std::size_t i = 0; i < species.size(); ++i)
    numbers.at(static_cast<std::size_t>(species[i])) = plan.numbers.at(i);
  numbers.resize(species.empty() ? 0 : static_cast<std::size_t>(species.back()) + 1);
  return numbers;
}

Change with_further_colors(const ModelInfo& info, const Params& params,
                           std::span<const Color> colors) {
  const Color first = species_of(info).shown_colors(params).front();
  Change change = recolored(info, params, 0, first);
  Value::List all = change.value.list();
  for (const Color color : colors) all.emplace_back(color.hex());
  change.value = all;
  return change;
}

std::vector<Color> unused_colors(const ModelInfo& info, const Params& params, std::size_t count) {
  std::vector<Color> candidates;
  for (int degrees = 0; degrees < 360; degrees += 15) {
    for (const float saturation : {0.45f, 0.8f})
      candidates.push_back(Color::from_hsv(static_cast<float>(degrees), saturation, 0.95f));
  }
  std::vector<Color> taken = species_of(info).shown_colors(params);
  const auto distance_from_taken = [&](Color candidate) {
    float least = INFINITY;
    for (const Color color : taken) least = std::min(least, color_distance(candidate, color));
    return least;
  };
  for (std::size_t i = 0; i < count; ++i)
    taken.push_back(std::ranges::max(candidates, {}, distance_from_taken));
  return {taken.end() - static_cast<std::ptrdiff_t>(count), taken.end()};
}

}  // namespace motes
