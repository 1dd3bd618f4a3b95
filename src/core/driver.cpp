#include "core/driver.hpp"

#include <limits>
#include <stdexcept>

namespace motes {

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
