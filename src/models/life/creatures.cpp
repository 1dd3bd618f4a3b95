#include "models/life/creatures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/param_math.hpp"
#include "models/life/life.hpp"
#include "motes/error.hpp"

namespace motes::life {
namespace {

/// How one species treats another.
struct Relation {
  double strength;
  double radius;
  double core_radius;

  bool operator==(const Relation&) const = default;
};

class Relations {
 public:
  explicit Relations(const Params& params) : strengths_(params["matrix"]), radii_(params) {}

  Relation operator()(int mover, int neighbor) const {
    const auto i = static_cast<std::size_t>(mover);
    const auto j = static_cast<std::size_t>(neighbor);
    return {strengths_[i][j].number(), radii_.outer(i, j), radii_.core(i, j)};
  }

 private:
  Value strengths_;
  PairRadii radii_;
};

std::vector<int> numbers_from(int first, std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// Adds `count` species. `relation` is asked about every pair, old ones included.
SpeciesPlan plan_more_species(const Params& params, std::size_t count,
                              const std::function<Relation(int, int)>& relation) {
  const std::size_t old_count = species_count_in(params);
  const std::size_t side = old_count + count;
  if (side > max_species) {
    throw InputError(
        fmt::format("that would make {} species, but the limit is {}", side, max_species));
  }
  const auto matrix_of = [&](double Relation::*field) {
    return Matrix::of(side, [&](std::size_t i, std::size_t j) {
      return relation(static_cast<int>(i), static_cast<int>(j)).*field;
    });
  };
  std::vector<Change> changes{{"matrix", matrix_of(&Relation::strength).value()},
                              {"species", static_cast<int>(side)}};
  const auto add_radii = [&](const char* key, const char* common, const Matrix& radii) {
    if (!params[key].list().empty() || radii != Matrix(side, params[common].number()))
      changes.push_back({key, radii.value()});
  };
  add_radii("radii", "radius", matrix_of(&Relation::radius));
  add_radii("core_radii", "core_radius", matrix_of(&Relation::core_radius));
  provide_for_new_species(params, changes);
  if (Value::List shares = params["species_shares"].list(); !shares.empty()) {
    shares.resize(side, 0);
    changes.push_back({"species_shares", shares});
  }
  return {numbers_from(static_cast<int>(old_count), count), std::move(changes)};
}

}  // namespace

std::optional<Domain> LifeCreatures::closed_domain(const Params& params) const {
  return closed_domain_of(params);
}

float LifeCreatures::neighbor_reach(const Params& params) const { return reach_of(params); }

std::vector<std::string> LifeCreatures::behavior_keys(const Params& params) const {
  std::vector<std::string> keys{"law",       "formula",        "core_strength", "gain",
                                "sine",      "sine_amplitude", "lj_b",          "lj_c",
                                "force_cap", "friction_decay", "max_speed",     "jitter"};
  std::erase_if(keys, [&](const std::string& key) {  // Those of other laws.
    return !is_shown(params.declaration(key), params);
  });
  return keys;
}

std::vector<Change> LifeCreatures::undamped(const Params& /*params*/) const {
  return {{"friction_decay", 1}, {"max_speed", 0}, {"jitter", 0}};
}

std::optional<SpeciesPlan> LifeCreatures::plan_guests(const Params& params, const Params& guest,
                                                      std::span<const int> species) const {
  const Relations own(params);
  const Relations theirs(guest);
  const auto old_count = static_cast<int>(species_count_in(params));
  const auto are_the_same = [&](const std::vector<int>& numbers) {
    if (std::ranges::any_of(numbers, [&](int number) { return number >= old_count; })) return false;
    for (std::size_t i = 0; i < species.size(); ++i) {
      for (std::size_t j = 0; j < species.size(); ++j) {
        if (own(numbers[i], numbers[j]) != theirs(species[i], species[j])) return false;
      }
    }
    return true;
  };
  // They may be from this very scene, or have been brought before.
  if (std::vector<int> same(species.begin(), species.end()); are_the_same(same))
    return SpeciesPlan{std::move(same)};
  for (int first = 0; first < old_count; ++first) {
    if (std::vector<int> run = numbers_from(first, species.size()); are_the_same(run))
      return SpeciesPlan{std::move(run)};
  }

  const auto at_home = [&](int number) {
    return species[static_cast<std::size_t>(number - old_count)];
  };
  const auto with_itself = [&](int number) {
    return number < old_count ? own(number, number) : theirs(at_home(number), at_home(number));
  };
  return plan_more_species(params, species.size(), [&](int i, int j) {
    if (i < old_count && j < old_count) return own(i, j);
    if (i >= old_count && j >= old_count) return theirs(at_home(i), at_home(j));
    // Strangers only keep out of each other's cores, so both creatures stay whole when they meet.
    return Relation{0, std::max(with_itself(i).radius, with_itself(j).radius),
                    std::max(with_itself(i).core_radius, with_itself(j).core_radius)};
  });
}

std::optional<SpeciesPlan> LifeCreatures::plan_twins(const Params& params,
                                                     std::span<const int> species) const {
  const Relations own(params);
  std::vector<int> originals = numbers_from(0, species_count_in(params));
  originals.insert(originals.end(), species.begin(), species.end());
  return plan_more_species(params, species.size(), [&](int i, int j) {
    return own(originals[static_cast<std::size_t>(i)], originals[static_cast<std::size_t>(j)]);
  });
}

}  // namespace motes::life
