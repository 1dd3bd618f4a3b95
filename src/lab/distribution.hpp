#pragma once

#include <array>
#include <memory>

#include "lab/figure.hpp"

namespace motes {

/// A statistic of the particles that is a curve and not a single number.
class Distribution {
 public:
  enum class Kind { speed, cluster_size, radial, displacement };

  /// Lengths in world units. One that is not given is chosen to suit the first sample.
  struct Options {
    std::optional<float> link_distance{};
    std::optional<float> radial_range{};
  };

  virtual ~Distribution() = default;

  /// To be called for every step from the first that counts, sampled or not.
  virtual void follow(const Model& /*model*/, const World& /*world*/) {}
  virtual void sample(const Model& model, const World& world) = 0;
  /// Of all samples so far. If there is nothing to show, it has no points and its caption says why.
  virtual Figure figure() const = 0;
};

struct DistributionInfo {
  const char* name;  ///< On the command line.
  const char* label;
  const char* help;
};

/// In the order of `Distribution::Kind`.
inline constexpr std::array<DistributionInfo, 4> distribution_infos{{
    {"speed", "Speeds", "The share of the particles in each range of speeds."},
    {"cluster-size", "Cluster sizes",
     "The share of the particles that are in clusters of 1, of 2 to 3, of 4 to 7, and so on."},
    {"rdf", "Radial distribution",
     "How many others a particle has at each distance, compared with a random scatter: 1 in a gas, "
     "with ripples in a liquid and sharp peaks in a crystal."},
    {"msd", "Displacement",
     "The mean square of how far the particles have come: a straight line if they diffuse, a "
     "parabola if they fly straight, and level if they are held in place."},
}};

std::unique_ptr<Distribution> make_distribution(Distribution::Kind kind,
                                                const Distribution::Options& options = {});

// What the kinds are made of.

std::unique_ptr<Distribution> make_radial_distribution(const Distribution::Options& options);
std::unique_ptr<Distribution> make_mean_squared_displacement();

/// The model's own link distance, or else 1.5 times the median distance to the nearest neighbor, at
/// which random points form only small clusters and a lattice forms one.
float default_link_distance(const Model& model, const World& world);

/// The steps that a distribution has sampled.
class SampledSteps {
 public:
  void add(std::uint64_t step);
  /// Such as "At step 100." or "Mean of 20 samples from step 105 to 200."
  std::string caption() const;

 private:
  std::uint64_t first_ = 0;
  std::uint64_t last_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace motes
