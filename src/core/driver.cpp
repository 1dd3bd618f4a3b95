#include "core/driver.hpp"

#include <limits>
#include <stdexcept>

namespace motes {

void PairCensus::add(const Pass& pass, std::uint64_t more) {
  candidates += more;
  reach = pass.links.front().reach;
  if (pass.wraps && pass.bounds) period = pass.bounds->size();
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
  if (named_.size() > most_named) throw std::logic_error("a pass names too many species");
}

float grid_reach(const Pass& pass, Neighbors neighbors, std::size_t count, std::size_t few) {
  const bool all_pairs =
      neighbors == Neighbors::all_pairs || (neighbors == Neighbors::automatic && count <= few);
  return all_pairs ? std::numeric_limits<float>::infinity() : pass.links.front().reach;
}

}  // namespace motes
