#include "core/driver.hpp"

#include <array>
#include <limits>
#include <stdexcept>

namespace motes {

std::optional<Domain> domain_of(const Pass& pass) {
  if (pass.domain || !pass.bounds) return pass.domain;
  return Domain{*pass.bounds, {pass.wraps, pass.wraps, false}};
}

double total_of(std::span<const float> values) {
  // Several running sums do not wait for each other.
  std::array<double, 8> totals{};
  const std::size_t whole = values.size() - values.size() % totals.size();
  for (std::size_t i = 0; i < whole; i += totals.size()) {
    for (std::size_t k = 0; k < totals.size(); ++k) totals[k] += values[i + k];
  }
  double total = 0;
  for (const double part : totals) total += part;
  for (const float value : values.subspan(whole)) total += value;
  return total;
}

void PairCensus::add(const Pass& pass, std::uint64_t more) {
  candidates += more;
  reach = pass.links.front().reach;
  domain = domain_of(pass).value_or(Domain{});
}

void Driver::run(const Pass& pass, ParticleStore& particles) {
  constexpr std::size_t max_links = 4;
  const auto require = [](bool met, const char* need) {
    if (!met) throw std::invalid_argument(std::string("a pass needs ") + need);
  };
  const Law* law = pass.law != nullptr ? pass.law : default_law_;
  require(law != nullptr, "a model with a law");
  require(law->columns == columns_, "a law whose Particle has the model's columns");
  require(pass.constants.size() == law->constants_bytes, "its law's Constants");
  require(pass.variant >= 0 && pass.variant < law->variants, "one of its law's variants");
  // All laws of a chain get the links, since the first one sorts for the others.
  const bool may_have_links = law->has_pairs() || law->is_generated;
  require(pass.links.empty() ? !law->has_pairs() : may_have_links && pass.links.size() <= max_links,
          "one to four links if its law has a Sum, and otherwise none");
  if (particles.size() > 0) run_checked(pass, *law, particles);
}

Driver::Restore Driver::back_up(const ParticleStore& particles) {
  return [copy = particles.read()](ParticleStore& into) mutable {
    into = ParticleStore(std::move(copy));
  };
}

double Driver::time(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

Layers::Layers(const std::vector<Link>& links) {
  for (const Link& link : links) {
    for (const int species : {link.mover, link.neighbor}) {
      if (species != Link::any_species && of(species) == named_.size()) named_.push_back(species);
    }
  }
  if (named_.size() > max_named) throw std::logic_error("a pass names too many species");
}

float grid_reach(const Pass& pass, Neighbors neighbors, std::size_t count,
                 std::size_t all_pairs_limit) {
  const bool all_pairs = neighbors == Neighbors::all_pairs ||
                         (neighbors == Neighbors::automatic && count <= all_pairs_limit);
  return all_pairs ? std::numeric_limits<float>::infinity() : pass.links.front().reach;
}

}  // namespace motes
