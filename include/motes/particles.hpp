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
/// three dimensions z), followed by the velocity in world units a step.
struct Column {
  std::string name{};
  bool listed = true;                ///< Whether particle CSVs hold it.
  std::vector<std::string> words{};  ///< What 0, 1, ... stand for in a CSV, if not for numbers.
  std::optional<Range> limits{};     ///< A file with a value beyond them is refused.
};

/// Particles as columns of floats. Drivers keep the rows in whatever order is fastest; a particle's
/// identity is its id, which never changes and which no other living particle has.
class Particles {
 public:
  Particles() = default;
  Particles(std::size_t dimensions, std::size_t columns);

  std::size_t size() const { return ids_.size(); }
  std::size_t dimensions() const { return dimensions_; }
  std::size_t column_count() const { return columns_.size(); }

  std::span<float> operator[](std::size_t column) { return columns_[column]; }
  std::span<const float> operator[](std::size_t column) const { return columns_[column]; }
  std::span<std::uint32_t> ids() { return ids_; }
  std::span<const std::uint32_t> ids() const { return ids_; }

  Vec3 position(std::size_t row) const { return vector(0, row); }
  Vec3 velocity(std::size_t row) const { return vector(dimensions_, row); }
  void set_position(std::size_t row, Vec3 value) { set_vector(0, row, value); }
  void set_velocity(std::size_t row, Vec3 value) { set_vector(dimensions_, row, value); }

  /// The vector held in consecutive columns from `first`.
  Vec3 vector(std::size_t first, std::size_t row) const {
    return {columns_[first][row], columns_[first + 1][row],
            dimensions_ == 3 ? columns_[first + 2][row] : 0.0f};
  }
  void set_vector(std::size_t first, std::size_t row, Vec3 value) {
    for (std::size_t axis = 0; axis < dimensions_; ++axis)
      columns_[first + axis][row] = value[axis];
  }

  /// Changes the number of rows and leaves their ids to the caller.
  void resize(std::size_t count);
  /// Adds rows of zeros with ids above all present ones, and returns the first.
  std::size_t append(std::size_t count);
  void erase_if(const std::function<bool(std::size_t row)>& doomed);
  /// Erases the particles with the highest ids until `count` are left.
  void keep_oldest(std::size_t count);

  std::vector<std::uint32_t> rows_by_id() const;
  /// A digest of every bit of every particle. It does not depend on the order of the rows.
  std::uint64_t hash() const;

 private:
  std::size_t dimensions_ = 2;
  std::vector<std::vector<float>> columns_;
  std::vector<std::uint32_t> ids_;
};

/// Particles whose newest state may be on the GPU. They are fetched only when someone asks.
class ParticleStore {
 public:
  ParticleStore() = default;
  explicit ParticleStore(Particles particles) : host_(std::move(particles)) {}

  std::size_t size() const { return host_.size(); }
  const Particles& read() const;
  Particles& write();

  /// Whether the GPU has the present state, so that reading may be slow.
  bool on_device() const { return on_device_; }

 private:
  friend class Driver;

  mutable Particles host_;
  mutable std::function<void(Particles&)> fetch_;
  bool on_device_ = false;
};

}  // namespace motes
