#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "models/life/life.hpp"
#include "motes/error.hpp"
#include "motes/species.hpp"

namespace motes::life {
namespace {

/// Each matrix of radii, with the parameter that it replaces.
constexpr std::array<std::pair<const char*, const char*>, 2> radius_matrices{
    {{"radii", "radius"}, {"core_radii", "core_radius"}}};

Value without(Value::List items, std::size_t index) {
  if (index < items.size()) items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  return items;
}

std::vector<double> shares_of(const Params& params) {
  std::vector<double> shares;
  for (const Value& share : params["species_shares"].list()) shares.push_back(share.number());
  return shares;
}

bool gives(const std::vector<Change>& changes, std::string_view key) {
  return std::any_of(changes.begin(), changes.end(),
                     [&](const Change& change) { return change.key == key; });
}

void add_unless_given(std::vector<Change>& changes, const char* key, const Value& value) {
  if (!gives(changes, key)) changes.push_back({key, value});
}

/// The old passes keep their order. Each old mover meets the new species after its last pass, and
/// then the new species move.
Value::List with_new_species(const Value::List& passes, int old_count, int new_count) {
  Value::List extended;
  for (auto pass = passes.begin(); pass != passes.end(); ++pass) {
    extended.push_back(*pass);
    const Value& mover = (*pass)[0];
    if (std::any_of(pass + 1, passes.end(), [&](const Value& later) { return later[0] == mover; }))
      continue;
    for (int neighbor = old_count; neighbor < new_count; ++neighbor)
      extended.emplace_back(Value::List{mover, neighbor});
  }
  for (int mover = old_count; mover < new_count; ++mover) {
    for (int neighbor = 0; neighbor < new_count; ++neighbor)
      extended.emplace_back(Value::List{mover, neighbor});
  }
  return extended;
}

class LifeSpecies final : public Species {
 public:
  std::vector<Color> default_colors(const Params& params, std::size_t count) const override {
    return palette_colors(params, count);
  }

  std::vector<Change> removal(const Params& params, std::size_t species) const override {
    const auto removed = static_cast<int>(species);
    const auto renumbered = [&](int each) { return each > removed ? each - 1 : each; };
    Value::List passes;
    for (const Value& pass : params["passes"].list()) {
      if (pass[0].integer() == removed || pass[1].integer() == removed) continue;
      passes.emplace_back(
          Value::List{renumbered(pass[0].integer()), renumbered(pass[1].integer())});
    }
    std::vector<Change> changes = Species::removal(params, species);
    changes.push_back({"passes", passes});
    changes.push_back({"species_shares", without(params["species_shares"].list(), species)});
    return changes;
  }

  Range default_range(const Params& params, std::string_view key) const override {
    double max = key == "matrix" ? params["generator_strength"].number()
                                 : params["radius"].number() * (key == "radii" ? 2 : 0.75);
    for (const Value& row : params[key].list()) {
      for (const Value& cell : row.list()) max = std::max(max, std::abs(cell.number()));
    }
    return {key == "matrix" ? -max : 0, max};
  }

  Matrix generate(const Params& params, std::string_view key, std::size_t side,
                  Random random) const override {
    if (key == "matrix") return generate_matrix(params, side, random);
    // A matrix of radii that is switched on starts from the common radius, and so changes nothing.
    const double common = params[key == "radii" ? "radius" : "core_radius"].number();
    if (params[key].list().empty()) return Matrix(side, common);
    return Matrix::of(side,
                      [&](auto, auto) { return rounded(common * random.between(0.6f, 1.4f), 3); });
  }

  ForceCurve force_curve(const Params& params, std::size_t mover,
                         std::size_t neighbor) const override {
    return {life::force_curve(params, mover, neighbor),
            pull_range(params, default_range(params, "matrix"))};
  }
};

}  // namespace

const Species& species() {
  static const LifeSpecies instance;
  return instance;
}

void check_species_params(const Params& params) {
  const std::size_t count = species_count_in(params);
  for (const char* key : {"radii", "core_radii", "species_shares"}) {
    const std::size_t size = params[key].list().size();
    if (size != 0 && size != count) {
      throw InputError(
          fmt::format("{} is for {} species, but there are {}; give it that size or leave it empty",
                      key, size, count));
    }
  }
  const std::vector<double> shares = shares_of(params);
  if (!shares.empty() && *std::max_element(shares.begin(), shares.end()) == 0)
    throw InputError("species_shares are all 0, but one must be above it");
  for (const Value& pass : params["passes"].list()) {
    if (const int named = std::max(pass[0].integer(), pass[1].integer());
        named >= static_cast<int>(count)) {
      throw InputError(
          fmt::format("passes names species {}, but they are 0 to {}", named, count - 1));
    }
  }
}

void reset_generated_values(const Params& params, std::vector<Change>& changes) {
  if (gives(changes, "palette")) add_unless_given(changes, "colors", Value::List());
  if (!gives(changes, "generator")) return;
  const auto count = static_cast<int>(species_count_after(params, changes));
  add_unless_given(changes, "matrix", Value::List());
  add_unless_given(changes, "species", count);
}

void resize_species_params(const Params& params, std::vector<Change>& changes) {
  Params after = params;
  after.set(changes);
  const std::size_t count = species_count_after(params, changes);
  // One share added by the panel's button stands for all of them.
  if (after["species_shares"] == Value(Value::List{1}) && params["species_shares"].list().empty()) {
    changes.push_back({"species_shares", Value::List(count, 1)});
  }
  if (!gives(changes, "matrix") && !gives(changes, "species")) return;
  for (const auto& [key, common] : radius_matrices) {
    const Matrix radii(after[key]);
    if (radii.side() != 0 && radii.side() != count)
      add_unless_given(changes, key, radii.resized(Matrix(count, after[common].number())).value());
  }
  if (Value::List shares = after["species_shares"].list();
      !shares.empty() && shares.size() != count) {
    shares.resize(count, Value(shares.back()));
    add_unless_given(changes, "species_shares", shares);
  }
  Value::List passes = after["passes"].list();
  const auto names_missing_species = [&](const Value& pass) {
    return std::max(pass[0].integer(), pass[1].integer()) >= static_cast<int>(count);
  };
  std::erase_if(passes, names_missing_species);
  if (after["passes"] != passes) add_unless_given(changes, "passes", passes);
}

void provide_for_new_species(const Params& params, std::vector<Change>& changes) {
  Params after = params;
  after.set(changes);
  const std::size_t old_count = species_count_in(params);
  const std::size_t new_count = species_count_after(params, changes);
  if (new_count <= old_count) return;
  // `revise` repeats the last share, and would give the new species no particles if that is 0.
  if (Value::List shares = params["species_shares"].list();
      !shares.empty() && shares.back() == Value(0) && after["species_shares"] == shares) {
    const std::vector<double> old = shares_of(params);
    shares.resize(
        new_count,
        rounded(std::accumulate(old.begin(), old.end(), 0.0) / static_cast<double>(old_count), 6));
    changes.push_back({"species_shares", shares});
  }
  if (params["passes"].list().empty() || gives(changes, "passes")) return;
  const Value::List passes = with_new_species(params["passes"].list(), static_cast<int>(old_count),
                                              static_cast<int>(new_count));
  if (const double limit = params.declaration("passes").length.max;
      static_cast<double>(passes.size()) > limit) {
    throw InputError(
        fmt::format("{} species would need {} passes, but the limit is {}; empty passes, so that "
                    "all species move at once",
                    new_count, passes.size(), limit));
  }
  changes.push_back({"passes", passes});
}

void assign_species_by_shares(World& world, std::size_t first) {
  Particles& particles = world.particles.write();
  const std::size_t count = particles.size();
  const std::size_t species_count = species_count_in(world.params);
  std::vector<double> bounds = shares_of(world.params);
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  // A stride near the golden ratio of the count gives each id its own rank, and spreads the ranks
  // of consecutive ids evenly.
  auto stride = static_cast<std::size_t>(0.618034 * static_cast<double>(count));
  while (count > 0 && std::gcd(stride, count) != 1) ++stride;
  for (std::size_t row = first; row < count; ++row) {
    std::size_t species = particles.ids()[row] % species_count;
    if (!bounds.empty()) {
      const double rank = (static_cast<double>(particles.ids()[row] * stride % count) + 0.5) /
                          static_cast<double>(count);
      species = static_cast<std::size_t>(
          std::upper_bound(bounds.begin(), bounds.end() - 1, rank * bounds.back()) -
          bounds.begin());
    }
    particles[species_column(particles)][row] = static_cast<float>(species);
  }
}

}  // namespace motes::life
