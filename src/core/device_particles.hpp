#pragma once

#include <memory>
#include <set>
#include <stdexcept>
#include <variant>

#include "motes/domain.hpp"
#include "motes/world.hpp"

namespace motes {

/// The GPU has run out of memory, refused a shader, or reported another error.
struct DeviceFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A copy of the drawn columns in a GL buffer, for the renderer. Column c starts c * stride floats
/// into it; the places of the others hold nothing.
struct DeviceColumns {
  virtual ~DeviceColumns() = default;
  /// Makes the current context's later commands wait for the copy. The caller does not wait.
  virtual void await() const = 0;
  /// To be called after the commands that read the buffer, since a later frame will use it again.
  virtual void release() const = 0;
  unsigned buffer = 0;
  std::size_t stride = 0;
};

/// The particles with this value in a column.
struct ColumnEquals {
  std::size_t column;
  float value;
};

/// The particles closer than `radius` to a line along `ray` through any of the centers. A ray of
/// length zero gives balls around them.
struct WithinBrush {
  std::vector<Vec3> centers;
  Vec3 ray;
  float radius;

  /// The brush, and those of its periodic images that reach into the domain.
  static WithinBrush of(const Brush& brush, const Domain& domain);
};

/// The particles that are neither in the box nor on its faces.
struct OutsideBox {
  Box box;
};

using Selection = std::variant<ColumnEquals, WithinBrush, OutsideBox>;

/// Particles on the GPU, and what can be done to them there. Each operation gives the same bits as
/// its counterpart in main memory, so a replay does not depend on where the particles happen to be.
class DeviceParticles {
 public:
  virtual ~DeviceParticles() = default;

  /// Null unless the store's particles are on the GPU. It first sends any rows that were appended.
  static DeviceParticles* of(const ParticleStore& store);
  /// Makes these the store's particles. It must follow each change to them.
  void hand_to(ParticleStore& store);

  virtual std::size_t size() const = 0;
  /// Replaces the rows from `first` on.
  virtual void upload(const Particles& particles, std::size_t first) = 0;
  /// Fills the first `size()` rows.
  virtual void download(Particles& particles) = 0;

  virtual std::uint32_t highest_id() = 0;
  virtual std::size_t count(const Selection& selection) = 0;
  /// The others keep their order.
  virtual void erase(const Selection& selection) = 0;
  /// As `push_particles` does it.
  virtual void push(const WithinBrush& brush, float strength) = 0;

  /// Downloads the selected particles alone, in their order.
  virtual Particles fetch(const Selection& selection) = 0;
  /// Replaces the particles that the call just before this one has fetched.
  virtual void put_back(const Particles& fetched) = 0;
  /// Downloads the rows in the middle of `count` equal stretches. There must be that many.
  virtual Particles sample(std::size_t count) = 0;
  virtual std::shared_ptr<const DeviceColumns> share(const std::set<std::size_t>& columns) = 0;
};

}  // namespace motes
