#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "motes/geometry.hpp"
#include "motes/params.hpp"

namespace motes {

/// One quantity that every particle has. A model's columns start with the position (x, y and in
/// three dimensions z), followed by the velocity in world units per step. A column named
/// `species` holds whole numbers from 0 to 254, which links, pair tables and the stock tools go by.
struct Column {
  std::string name{};                ///< Its name in files, and in the law's `Particle`.
  bool listed = true;                ///< Whether particle CSVs hold it.
  std::vector<std::string> words{};  ///< What 0, 1, ... stand for in a CSV, if not for numbers.
  std::optional<Range> limits{};     ///< A file with a value beyond these is refused.
  /// Whether it only affects the picture, and so is left out of the hash.
  bool appearance = false;
};

/// Particles as columns of floats. Drivers keep the rows in whatever order is fastest; a particle's
/// identity is its id, which never changes and which no other living particle has.
class Particles {
 public:
  Particles() = default;
  /// No particles yet, with 2 or 3 dimensions and this many columns.
  Particles(std::size_t dimensions, std::size_t columns);
  /// No particles yet, with 2 or 3 dimensions and the columns that a model declares.
  Particles(std::size_t dimensions, const std::vector<Column>& columns);

  /// The number of particles, which is the number of rows.
  std::size_t size() const { return ids_.size(); }
  /// How many coordinates a position has: 2 or 3.
  std::size_t dimensions() const { return dimensions_; }
  /// How many values each particle has, not counting its id.
  std::size_t column_count() const { return columns_.size(); }

  /// One column, by row. A change in the number of rows invalidates it.
  std::span<float> operator[](std::size_t column) { return columns_[column]; }
  std::span<const float> operator[](std::size_t column) const { return columns_[column]; }
  /// Each row's id.
  std::span<std::uint32_t> ids() { return ids_; }
  std::span<const std::uint32_t> ids() const { return ids_; }

  /// In world units.
  Vec3 position(std::size_t row) const { return vector(0, row); }
  /// In world units per step.
  Vec3 velocity(std::size_t row) const { return vector(dimensions_, row); }
  /// Sets a position, in world units. In two dimensions z is ignored.
  void set_position(std::size_t row, Vec3 value) { set_vector(0, row, value); }
  /// Sets a velocity, in world units per step.
  void set_velocity(std::size_t row, Vec3 value) { set_vector(dimensions_, row, value); }

  /// The vector held in consecutive columns from `first`.
  Vec3 vector(std::size_t first, std::size_t row) const {
    return {columns_[first][row], columns_[first + 1][row],
            dimensions_ == 3 ? columns_[first + 2][row] : 0.0f};
  }
  /// Stores a vector in consecutive columns from `first`.
  void set_vector(std::size_t first, std::size_t row, Vec3 value) {
    for (std::size_t axis = 0; axis < dimensions_; ++axis)
      columns_[first + axis][row] = value[axis];
  }

  /// Changes the number of rows and leaves their ids to the caller.
  void resize(std::size_t count);
  /// Adds rows of zeros with ids above all present ones, and returns the first.
  std::size_t append(std::size_t count);
  /// Erases the rows for which the predicate holds. The others keep their order.
  void erase_if(const std::function<bool(std::size_t row)>& should_erase);
  /// Erases the particles with the highest ids until `count` are left.
  void keep_oldest(std::size_t count);

  /// All rows, in order of their ids.
  std::vector<std::uint32_t> rows_by_id() const;
  /// A digest of every bit of every particle, except in `appearance` columns. It does not depend on
  /// the order of the rows.
  std::uint64_t hash() const;

 private:
  std::size_t dimensions_ = 2;
  std::vector<std::vector<float>> columns_;
  std::vector<std::uint32_t> ids_;
  std::vector<std::size_t> hashed_columns_;
};

class DeviceParticles;

/// Particles whose newest state may be on the GPU. They are fetched only when someone asks.
class ParticleStore {
 public:
  ParticleStore() = default;
  /// Takes over particles in main memory.
  explicit ParticleStore(Particles particles) : host_(std::move(particles)) {}
  /// A copy is in main memory.
  ParticleStore(const ParticleStore& other) : host_(other.read()) {}
  ParticleStore& operator=(const ParticleStore& other) { return *this = ParticleStore(other); }
  ParticleStore(ParticleStore&&) = default;
  ParticleStore& operator=(ParticleStore&&) = default;

  /// The number of particles. It fetches nothing.
  std::size_t size() const { return host_.size(); }
  /// The present particles, fetched from the GPU if need be.
  const Particles& read() const;
  /// The same, to be changed. The GPU gets them again before its next step.
  Particles& write();

  /// As `Particles::append`. It fetches nothing.
  std::size_t append(std::size_t count);
  /// The particles, of which only the rows from `first` on may be read and changed. It fetches
  /// nothing if those are the rows of the last `append`.
  Particles& write_from(std::size_t first);
  /// How many particles have this value in a column. It fetches nothing.
  std::size_t count_where(std::size_t column, float value) const;
  /// Erases the particles that have this value in a column. It fetches nothing.
  void erase_where(std::size_t column, float value);

  /// Whether the GPU has the present state, so that reading may be slow.
  bool on_device() const { return device_ != nullptr; }

 private:
  friend class DeviceParticles;

  mutable Particles host_;  ///< Rows beyond those of the device are newly appended.
  mutable bool host_is_stale_ = false;
  DeviceParticles* device_ = nullptr;
};

}  // namespace motes
