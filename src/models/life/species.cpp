#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/species.hpp"
#include "core/text.hpp"
#include "models/life/life.hpp"
#include "motes/error.hpp"

namespace motes::life {
namespace {

/// Each matrix of radii, with the parameter that it replaces.
constexpr std::array<std::pair<const char*, const char*>, 2> radius_matrices{
    {{"radii", "radius"}, {"core_radii", "core_radius"}}};

/// The entries of `kept` where it has them, and those of `fresh` elsewhere.
Value overlaid(const Matrix& kept, const Matrix& fresh) {
  return Matrix::of(fresh.side(),
                    [&](std::size_t i, std::size_t j) {
                      return std::max(i, j) < kept.side() ? kept(i, j) : fresh(i, j);
                    })
      .value();
}

Value::List hex_colors(const std::vector<Color>& colors) {
  Value::List list;
  for (const Color color : colors) list.emplace_back(color.hex());
  return list;
}

Value without(Value::List items, std::size_t index) {
  if (index < items.size()) items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  return items;
}

std::vector<double> shares_of(const Params& params) {
  std::vector<double> shares;
  for (const Value& share : params["species_shares"].list()) shares.push_back(share.number());
  return shares;
}

/// Before they are settled too, when a matrix overrules `species`.
std::size_t species_in(const Params& params) {
  const std::size_t side = params["matrix"].list().size();
  return side > 0 ? side : species_count(params);
}

bool gives(const std::vector<Change>& changes, std::string_view key) {
  return std::any_of(changes.begin(), changes.end(),
                     [&](const Change& change) { return change.key == key; });
}

/// The number of species after an edit, which `after` has taken in.
std::size_t species_after(const Params& after, const std::vector<Change>& changes) {
  return gives(changes, "matrix") || !gives(changes, "species") ? species_in(after)
                                                                : species_count(after);
}

/// The old passes keep their order. Each old mover meets the new species after its last pass, and
/// then the new species move.
Value::List with_new_species(const Value::List& passes, int had, int has) {
  Value::List extended;
  for (auto pass = passes.begin(); pass != passes.end(); ++pass) {
    extended.push_back(*pass);
    const Value& mover = (*pass)[0];
    if (std::any_of(pass + 1, passes.end(), [&](const Value& later) { return later[0] == mover; }))
      continue;
    for (int neighbor = had; neighbor < has; ++neighbor)
      extended.emplace_back(Value::List{mover, neighbor});
  }
  for (int mover = had; mover < has; ++mover) {
    for (int neighbor = 0; neighbor < has; ++neighbor)
      extended.emplace_back(Value::List{mover, neighbor});
  }
  return extended;
}

class LifeSpecies final : public Species {
 public:
  std::vector<Color> colors(const Params& params) const override { return species_colors(params); }

  std::vector<Change> recolored(const Params& params, std::size_t species,
                                Color color) const override {
    return {{"colors", Value(hex_colors(species_colors(params))).with(species, color.hex())}};
  }

  void remove(World& world, std::size_t species) const override {
    Params params = world.params;
    const auto left = static_cast<int>(species_count(params)) - 1;
    const auto gone = static_cast<int>(species);
    if (left == 0 || gone > left) return;
    params.set("colors", without(hex_colors(species_colors(params)), species));
    params.set("species_shares", without(params["species_shares"].list(), species));
    for (const char* key : {"matrix", "radii", "core_radii"}) {
      if (!params[key].list().empty())
        params.set(key, Matrix(params[key]).without(species).value());
    }
    Value::List passes;
    const auto renumbered = [&](int each) { return each > gone ? each - 1 : each; };
    for (const Value& pass : params["passes"].list()) {
      if (pass[0].integer() == gone || pass[1].integer() == gone) continue;
      passes.emplace_back(
          Value::List{renumbered(pass[0].integer()), renumbered(pass[1].integer())});
    }
    params.set("passes", passes);
    settle_species(params, world.seed);
    world.params = params;

    Particles& particles = world.particles.write();
    const Random random = world.random("remove species");
    for (std::size_t row = 0; row < particles.size(); ++row) {
      const auto own = static_cast<int>(particles[species_column][row]);
      particles[species_column][row] = static_cast<float>(
          own == gone ? random.of(particles.ids()[row]).below(left) : renumbered(own));
    }
  }

  Range usual_range(const Params& params, std::string_view key) const override {
    double most = key == "matrix" ? params["generator_strength"].number()
                                  : params["radius"].number() * (key == "radii" ? 2 : 0.75);
    for (const Value& row : params[key].list()) {
      for (const Value& cell : row.list()) most = std::max(most, std::abs(cell.number()));
    }
    return {key == "matrix" ? -most : 0, most};
  }

  Value generate(const Params& params, std::string_view key, Random random) const override {
    if (key == "matrix") return generate_matrix(params, species_count(params), random).value();
    // Switched on, a matrix of radii starts from the common one and so changes nothing yet.
    const double common = params[key == "radii" ? "radius" : "core_radius"].number();
    if (params[key].list().empty()) return Matrix(species_count(params), common).value();
    return Matrix::of(species_count(params),
                      [&](auto, auto) { return rounded(common * random.between(0.6f, 1.4f), 3); })
        .value();
  }

  ForceCurve force_curve(const Params& params, std::size_t mover,
                         std::size_t neighbor) const override {
    return {life::force_curve(params, mover, neighbor), usual_range(params, "matrix")};
  }
};

}  // namespace

const Species& species() {
  static const LifeSpecies instance;
  return instance;
}

void settle_species(Params& params, std::uint64_t seed) {
  if (params["matrix"].list().empty())
    params.set("matrix", generate_matrix(params, species_count(params), {seed, "matrix"}).value());
  const std::size_t count = params["matrix"].list().size();
  params.set("species", static_cast<int>(count));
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

void revise_species(const Params& params, std::vector<Change>& changes, std::uint64_t seed) {
  Params after = params;
  after.set(changes);
  const auto given = [&](std::string_view key) { return gives(changes, key); };
  const auto entail = [&](const char* key, const Value& value) {
    if (!given(key)) changes.push_back({key, value});
  };
  if (given("palette")) entail("colors", Value::List());

  const Value& matrix = after["matrix"];
  const std::size_t count = species_after(after, changes);
  if (given("generator")) {
    entail("matrix", Value::List());
    entail("species", static_cast<int>(count));
  } else if (!matrix.list().empty() && matrix.list().size() != count) {
    entail("matrix", overlaid(Matrix(matrix), generate_matrix(after, count, {seed, "matrix"})));
  }

  // One share added by the panel's button stands for all of them.
  if (after["species_shares"] == Value(Value::List{1}) && params["species_shares"].list().empty()) {
    changes.push_back({"species_shares", Value::List(count, 1)});
  }
  if (!given("matrix") && !given("species")) return;
  for (const auto& [key, common] : radius_matrices) {
    const Matrix radii(after[key]);
    if (radii.side() != 0 && radii.side() != count)
      entail(key, overlaid(radii, Matrix(count, after[common].number())));
  }
  if (Value::List shares = after["species_shares"].list();
      !shares.empty() && shares.size() != count) {
    shares.resize(count, Value(shares.back()));
    entail("species_shares", shares);
  }
  Value::List passes = after["passes"].list();
  const auto names_none = [&](const Value& pass) {
    return std::max(pass[0].integer(), pass[1].integer()) >= static_cast<int>(count);
  };
  if (std::erase_if(passes, names_none) > 0) entail("passes", passes);
}

void provide_for_new_species(const Params& params, std::vector<Change>& changes) {
  Params after = params;
  after.set(changes);
  const std::size_t had = species_in(params);
  const std::size_t has = species_after(after, changes);
  if (has <= had) return;
  // A revision repeats the last share, and would give the new species no particles if that is 0.
  if (Value::List shares = params["species_shares"].list();
      !shares.empty() && shares.back() == Value(0) && after["species_shares"] == shares) {
    const std::vector<double> old = shares_of(params);
    shares.resize(
        has, rounded(std::accumulate(old.begin(), old.end(), 0.0) / static_cast<double>(had), 6));
    changes.push_back({"species_shares", shares});
  }
  if (params["passes"].list().empty() || gives(changes, "passes")) return;
  const Value::List passes =
      with_new_species(params["passes"].list(), static_cast<int>(had), static_cast<int>(has));
  if (const double limit = params.declaration("passes").length.max;
      static_cast<double>(passes.size()) > limit) {
    throw InputError(
        fmt::format("{} species would need {} passes, but the limit is {}; empty passes, so that "
                    "all species move at once",
                    has, passes.size(), limit));
  }
  changes.push_back({"passes", passes});
}

void deal_species(World& world, std::size_t first) {
  Particles& particles = world.particles.write();
  const std::size_t count = particles.size();
  const std::size_t kinds = species_count(world.params);
  std::vector<double> bounds = shares_of(world.params);
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  // Striding around the count by its golden section visits every rank once, and any run of ids
  // evenly.
  auto stride = static_cast<std::size_t>(0.618034 * static_cast<double>(count));
  while (count > 0 && std::gcd(stride, count) != 1) ++stride;
  for (std::size_t row = first; row < count; ++row) {
    std::size_t kind = particles.ids()[row] % kinds;
    if (!bounds.empty()) {
      const double rank = (static_cast<double>(particles.ids()[row] * stride % count) + 0.5) /
                          static_cast<double>(count);
      kind = static_cast<std::size_t>(
          std::upper_bound(bounds.begin(), bounds.end() - 1, rank * bounds.back()) -
          bounds.begin());
    }
    particles[species_column][row] = static_cast<float>(kind);
  }
}

void adapt_species(World& world, const Params& before) {
  if (world.params["species_shares"] != before["species_shares"]) return deal_species(world);
  const int had = before["species"].integer();
  const int has = world.params["species"].integer();
  if (had == has) return;
  // As few particles as possible change species, so that the creatures live on.
  Particles& particles = world.particles.write();
  const Random random = world.random("change species").of(static_cast<std::uint64_t>(has));
  for (std::size_t row = 0; row < particles.size(); ++row) {
    float& own = particles[species_column][row];
    const int drawn = random.of(particles.ids()[row]).below(has);
    if (drawn >= had || own >= static_cast<float>(has)) own = static_cast<float>(drawn);
  }
}

}  // namespace motes::life
