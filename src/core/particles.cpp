#include "motes/particles.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "core/device_particles.hpp"
#include "core/parallel.hpp"
#include "motes/random.hpp"

namespace motes {

Particles::Particles(std::size_t dimensions, std::size_t columns)
    : Particles(dimensions, std::vector<Column>(columns)) {}

Particles::Particles(std::size_t dimensions, const std::vector<Column>& columns)
    : dimensions_(dimensions), columns_(columns.size()) {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!columns[column].appearance) hashed_columns_.push_back(column);
  }
}

void Particles::resize(std::size_t count) {
  for (auto& column : columns_) column.resize(count);
  ids_.resize(count);
}

std::size_t Particles::append(std::size_t count) {
  const std::size_t first = size();
  const std::uint32_t next_id = ids_.empty() ? 0 : *std::max_element(ids_.begin(), ids_.end()) + 1;
  resize(first + count);
  const auto fresh = ids().subspan(first);
  std::iota(fresh.begin(), fresh.end(), next_id);
  return first;
}

void Particles::erase_if(const std::function<bool(std::size_t)>& should_erase) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < size(); ++row) {
    if (should_erase(row)) continue;
    if (kept != row) {
      for (auto& column : columns_) column[kept] = column[row];
      ids_[kept] = ids_[row];
    }
    ++kept;
  }
  resize(kept);
}

void Particles::keep_oldest(std::size_t count) {
  if (count >= size()) return;
  std::vector<std::uint32_t> ranked = ids_;
  const auto first_erased = ranked.begin() + static_cast<std::ptrdiff_t>(count);
  std::nth_element(ranked.begin(), first_erased, ranked.end());
  erase_if([&](std::size_t row) { return ids_[row] >= *first_erased; });
}

std::vector<std::uint32_t> Particles::rows_by_id() const {
  std::vector<std::uint32_t> rows(size());
  std::iota(rows.begin(), rows.end(), 0U);
  std::sort(rows.begin(), rows.end(), [&](auto a, auto b) { return ids_[a] < ids_[b]; });
  return rows;
}

std::uint64_t Particles::hash() const {
  std::atomic<std::uint64_t> total = size();
  parallel_for(size(), 8192, [&](std::size_t begin, std::size_t end) {
    std::uint64_t sum = 0;
    for (std::size_t row = begin; row < end; ++row) {
      std::uint64_t digest = scramble(ids_[row] + 1ULL);
      for (const std::size_t column : hashed_columns_) {
        digest = scramble(digest ^ std::bit_cast<std::uint32_t>(columns_[column][row]));
      }
      sum += digest;
    }
    total += sum;
  });
  return scramble(total);
}

const Particles& ParticleStore::read() const {
  if (!host_is_stale_) return host_;
  device_->download(host_);
  host_is_stale_ = false;
  return host_;
}

Particles& ParticleStore::write() {
  read();
  device_ = nullptr;
  return host_;
}

std::size_t ParticleStore::append(std::size_t count) {
  if (!host_is_stale_) return host_.append(count);
  const std::uint32_t next_id = DeviceParticles::of(*this)->highest_id() + 1;
  const std::size_t first = size();
  host_.resize(first + count);
  const auto fresh = host_.ids().subspan(first);
  std::iota(fresh.begin(), fresh.end(), next_id);
  return first;
}

Particles& ParticleStore::write_from(std::size_t first) {
  return device_ != nullptr && first >= device_->size() ? host_ : write();
}

std::size_t ParticleStore::count_where(std::size_t column, float value) const {
  if (host_is_stale_) return DeviceParticles::of(*this)->count(ColumnEquals{column, value});
  return static_cast<std::size_t>(std::ranges::count(host_[column], value));
}

void ParticleStore::erase_where(std::size_t column, float value) {
  if (DeviceParticles* device = DeviceParticles::of(*this)) {
    device->erase(ColumnEquals{column, value});
    return device->hand_to(*this);
  }
  host_.erase_if([&](std::size_t row) { return host_[column][row] == value; });
}

}  // namespace motes
