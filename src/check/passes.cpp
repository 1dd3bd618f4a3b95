#include <algorithm>
#include <set>

#include "check/contracts.hpp"
#include "check/pair_law.hpp"
#include "cpu/cpu_driver.hpp"
#include "motes/roles.hpp"

namespace motes::check {
namespace {

void check_links(const Pass& pass, bool has_species, Problems& problems) {
  std::set<int> named;
  bool has_any = false;
  for (const Link& link : pass.links) {
    if (!(link.reach > 0)) problems.add("A link's reach is {}, but must be above 0.", link.reach);
    for (const int species : {link.mover, link.neighbor}) {
      if (species == Link::any_species) {
        has_any = true;
      } else {
        named.insert(species);
      }
    }
  }
  if (has_any && (pass.links.size() > 1 || !named.empty())) {
    problems.add(
        "A pass has links that leave a species open; unless it has a single link for any species, "
        "each must name both its mover and its neighbor.");
  }
  if (!named.empty() && !has_species)
    problems.add("A link names a species, but no column is named species.");
  if (named.size() > 2)
    problems.add("The links of a pass name {} species, but may name only two.", named.size());
}

void check_table(const LawTable& table, std::span<const float> species, Problems& problems) {
  const std::size_t size = table.species * table.species * table.coefficients;
  if (table.values.size() != size || table.varying > table.coefficients) {
    problems.add(
        "A table for {} species with {} coefficients, {} of them varying, needs {} values and no "
        "more varying ones than that; it has {} values.",
        table.species, table.coefficients, table.varying, size, table.values.size());
    return;
  }
  if (species.empty()) {
    problems.add("A table goes by pairs of species, but no column is named species.");
  } else if (*std::max_element(species.begin(), species.end()) >=
             static_cast<float>(table.species)) {
    problems.add("A particle's species is beyond the {} that the pass's table has.", table.species);
  }
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t coefficient = i % table.coefficients;
    if (coefficient < table.varying || table.values[i] == table.values[coefficient]) continue;
    problems.add(
        "A table's coefficient {} differs between pairs, but its `varying` is {}, so vector code "
        "takes one pair's value for all.",
        coefficient, table.varying);
  }
}

void check_domain(const Pass& pass, const Domain& drawn, const Particles& particles,
                  Problems& problems) {
  if (pass.wraps && !pass.bounds && !pass.domain) {
    problems.add("A pass has `wraps` without `bounds`, so nothing says where the world repeats.");
    return;
  }
  const Domain domain = domain_of(pass).value_or(Domain{});
  if (!pass.links.empty() && domain.period() != drawn.period()) {
    problems.add(
        "A pass and the drawing disagree on where the world wraps; tools, measures and "
        "trajectories go by the drawing's `bounds` and `wraps`.");
  }
  for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
    const auto [min, max] = std::minmax_element(particles[axis].begin(), particles[axis].end());
    const float slack = 1e-5f * domain.box.size()[axis];
    if (!domain.periodic.at(axis) ||
        (*min >= domain.box.min[axis] - slack && *max <= domain.box.max[axis] + slack))
      continue;
    problems.add(
        "A particle lies outside the wrapped bounds of a pass, where it misses neighbors; `start` "
        "and `advance` must keep positions inside them.");
  }
}

/// Runs the passes of a model on the reference backend, until one breaks a contract.
class Inspector final : public PassRunner {
 public:
  Inspector(const Model& model, const World& world, Problems& problems)
      : info_(model.info()),
        drawn_(domain_of(model.draw(world))),
        driver_(make_reference_driver(model, Neighbors::automatic)),
        problems_(problems) {}

  void run(const Pass& pass, ParticleStore& store) override {
    if (!problems_.empty()) return;
    if (store.size() > 0) inspect(pass, store.read());
    if (!problems_.empty()) return;
    driver_->run(pass, store);
    // Only now is it certain that the pass fits its law.
    const Law& law = pass.law != nullptr ? *pass.law : *info_.law;
    check_pair_law(law, pass, store.read(), species_column_of(info_), problems_);
  }

  std::vector<double> scratch_means(std::size_t first, std::size_t count) override {
    return problems_.empty() ? driver_->scratch_means(first, count) : std::vector<double>(count);
  }

 private:
  void inspect(const Pass& pass, const Particles& particles) {
    const auto column = species_column_of(info_);
    check_links(pass, column.has_value(), problems_);
    check_domain(pass, drawn_, particles, problems_);
    if (pass.table && pass.table->species > 0)
      check_table(*pass.table, column ? particles[*column] : std::span<const float>(), problems_);
  }

  const ModelInfo& info_;
  Domain drawn_;
  std::unique_ptr<Driver> driver_;
  Problems& problems_;
};

}  // namespace

World check_passes(const Model& model, const World& start, int steps, Problems& problems) {
  Inspector inspector(model, start, problems);
  return stepped(model, start, steps, &inspector);
}

}  // namespace motes::check
