#include "core/driver.hpp"

#include <limits>
#include <stdexcept>

namespace motes {

void PairCensus::add(const Pass& pass, std::uint64_t more) {
  candidates += more;
  reach = pass.links.front().reach;
  if (pass.wraps && pass.bounds) period = pass.bounds->size();
}

void Driver::run(const Pass& pass, ParticleStore& particles) {
  constexpr std::size_t most_links = 4;
  const auto require = [](bool met, const char* need) {
    if (!met) throw std::invalid_argument(std::string("a pass needs ") + need);
  };
  require(law_ != nullptr, "a model with a law");
  require(pass.constants.size() == law_->constants_bytes, "its law's Constants");
  require(pass.variant >= 0 && pass.variant < law_->variants, "one of its law's variants");
  require(pass.links.empty() == law_->sum_fields.empty() && pass.links.size() <= most_links,
          "one to four links if its law has a Sum, and otherwise none");
  if (particles.size() > 0) take(pass, particles);
}

void Driver::moved_on_device(ParticleStore& particles, std::function<void(Particles&)> fetch) {
  particles.fetch_ = std::move(fetch);
  particles.on_device_ = true;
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
  if (named_.size() > most_named) throw std::logic_error("a pass names too many species");
}

float grid_reach(const Pass& pass, Neighbors neighbors, std::size_t count, std::size_t few) {
  const bool all_pairs =
      neighbors == Neighbors::all_pairs || (neighbors == Neighbors::automatic && count <= few);
  return all_pairs ? std::numeric_limits<float>::infinity() : pass.links.front().reach;
}

}  // namespace motes
