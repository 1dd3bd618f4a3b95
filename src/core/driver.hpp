#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/device_particles.hpp"
#include "core/engine_choice.hpp"
#include "motes/model.hpp"

namespace motes {

struct CpuKernels;

/// One particle and one of its neighbors, as a law's `interact` sees them.
struct NeighborPair {
  int link = 0;
  std::span<const float> self;
  std::span<const float> other;
  Vec3 offset;
  const float* coefficients = nullptr;
};

/// A law as the drivers run it: compiled from a `.law` file, or generated from a rule.
struct Law {
  std::string_view source;      ///< For the GPU, which compiles it at run time.
  std::string_view sum_fields;  ///< Their names, with spaces between; none without pairs.
  std::size_t columns = 0;
  std::size_t constants_bytes = 0;
  int variants = 1;
  const CpuKernels* kernels = nullptr;

  // A rule's step is a chain of generated laws. The particles are sorted once for the whole chain,
  // its laws hand values on in scratch columns, and only the last one changes the particles.
  bool is_generated = false;  ///< Its source also defines the macros of shaders/particles.glsl.
  std::size_t scratch_columns = 0;  ///< The same for all laws of a chain.
  bool begins_chain = true;
  bool ends_chain = true;
  std::size_t pair_cost = 1;  ///< About how many times a compiled law's work it does for a pair.
  std::size_t particle_cost = 0;  ///< Its work for a particle, in the same unit.
  /// The scratch columns that it fills to be averaged. The GPU keeps their totals for later laws.
  std::size_t first_averaged = 0;
  std::size_t averaged_columns = 0;

  // For `check_model`, which skips what a law leaves empty:
  std::string_view particle_fields{};  ///< Their names, with spaces between.
  void (*interact)(const Pass& pass, const NeighborPair& pair, std::span<float> sum) = nullptr;

  bool has_pairs() const { return !sum_fields.empty(); }
};

/// The closed world of a pass, however it is given; nothing for open space.
std::optional<Domain> domain_of(const Pass& pass);

/// The sum of some values, in an order that depends on nothing but their number.
double total_of(std::span<const float> values);

/// What a step's passes looked at.
struct PairCensus {
  std::uint64_t candidates = 0;  ///< Evaluations of `interact`, in range or not.
  float reach = 0;
  Domain domain{};

  void add(const Pass& pass, std::uint64_t more);
};

/// A backend at work for one model.
class Driver : public PassRunner {
 public:
  explicit Driver(const Model& model)
      : default_law_(model.info().law), columns_(model.info().columns.size()) {}

  void run(const Pass& pass, ParticleStore& particles) final;
  /// Waits for work that `run` only began.
  virtual void finish() {}
  /// How long `run` has spent so far on compiling and uploading, which is not stepping.
  virtual std::chrono::duration<double> set_up_time() const { return {}; }

  /// Puts the particles back as they were at `back_up`.
  using Restore = std::function<void(ParticleStore& particles)>;
  /// Copies the particles where they are. The result is valid until the next call.
  virtual Restore back_up(const ParticleStore& particles);

  /// The seconds that the passes run by `work` take where they run.
  virtual double time(const std::function<void()>& work);
  /// Besides the particles in main memory.
  virtual std::size_t memory_bytes() const = 0;

  PairCensus* census = nullptr;  ///< While set, passes add to it, which may slow them.

 protected:
  /// The pass fits the law, and there is at least one particle.
  virtual void run_checked(const Pass& pass, const Law& law, ParticleStore& particles) = 0;

 private:
  const Law* default_law_;
  std::size_t columns_;
};

/// The GPU as the engine sees it, so that the engine needs no OpenGL. It is used by one thread.
class Accelerator {
 public:
  virtual ~Accelerator() = default;
  /// Why it cannot step particles, or nothing if it can. The others need it to be able.
  virtual std::optional<std::string> unavailable_reason() = 0;
  virtual bool is_hardware() = 0;
  virtual std::string renderer() = 0;
  /// The most particles of this model that its buffers hold.
  virtual std::size_t capacity(const Model& model) = 0;
  virtual std::unique_ptr<Driver> make_driver(const Model& model, Neighbors neighbors) = 0;
};

/// How a pass's links divide the particles. Each species that a link names is a layer, and all
/// others share the last one, so that a link looks at its own neighbors only.
class Layers {
 public:
  static constexpr std::size_t max_named = 2;

  explicit Layers(const std::vector<Link>& links);

  std::size_t count() const { return named_.size() + 1; }
  const std::vector<int>& named() const { return named_; }
  std::size_t of(int species) const {
    std::size_t layer = 0;
    while (layer < named_.size() && named_[layer] != species) ++layer;
    return layer;
  }

 private:
  std::vector<int> named_;
};

/// The reach that a pass's grid is cut for, which is that of its first link, or infinity if every
/// pair is to be visited. By default that is so for up to `all_pairs_limit` particles.
float grid_reach(const Pass& pass, Neighbors neighbors, std::size_t count,
                 std::size_t all_pairs_limit);

}  // namespace motes
