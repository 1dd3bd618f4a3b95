#include "cpu/sorted_particles.hpp"

namespace motes {
namespace {

constexpr std::size_t floats_per_page = 1024;
constexpr std::size_t floats_per_line = 16;
constexpr std::size_t lines_ahead = 16;

/// Each place from `begin` to `end` gets the value that `order` names.
template <class Value>
void gather_column(const Value* from, const std::uint32_t* order, std::size_t begin,
                   std::size_t end, Value* to) {
  std::size_t row = begin;
  for (; row + floats_per_line <= end; row += floats_per_line) {
    // The order is nearly the last one, but the processor's own prefetching stops at every page.
    const std::size_t ahead = std::min(row + lines_ahead * floats_per_line, end - 1);
    __builtin_prefetch(from + order[ahead]);
    __builtin_prefetch(to + ahead, 1);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < floats_per_line; ++i) to[row + i] = from[order[row + i]];
  }
  for (; row < end; ++row) to[row] = from[order[row]];
}

}  // namespace

void SortedParticles::sort(const Particles& particles, float lead, const Grid& grid,
                           const Layers& layers) {
  const std::size_t rows = particles.size();
  dimensions_ = particles.dimensions();
  columns_ = particles.column_count();
  lead_ = lead;
  // Columns that start at the same place in a page would compete for the same sets of the cache.
  stride_ = (rows / floats_per_page + 1) * floats_per_page + 5 * floats_per_line;
  values_.resize(stride_ * (columns_ + (lead == 0 ? 0 : dimensions_)));
  ids_.resize(rows + padding);
  if (species_column_) {
    species_.resize(rows + padding);
    std::fill_n(&species_[rows], padding, 0);
  }

  const auto locate = [&](std::size_t begin, std::size_t end, std::uint32_t* bins) {
    std::array<const float*, 3> seen{};
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      look_ahead(axis, particles[axis].data(), particles[dimensions_ + axis].data(), begin, end);
      seen.at(axis) = lead == 0 ? particles[axis].data() : column(columns_ + axis);
    }
    grid.locate(seen, begin, end, bins);
    if (layers.count() == 1) return;
    const auto species = particles[species_column_.value()];
    for (std::size_t row = begin; row < end; ++row) {
      bins[row] += static_cast<std::uint32_t>(layers.of(static_cast<int>(species[row])) *
                                              grid.bins_per_layer());
    }
  };
  sort_.sort(rows, grid.bins(), locate,
             [&](std::size_t begin, std::size_t end) { gather(particles, begin, end); });
}

void SortedParticles::feed(Job& job) const {
  for (std::size_t c = 0; c < columns_; ++c) job.in.at(c) = column(c);
  for (std::size_t axis = 0; axis < dimensions_; ++axis)
    job.seen.at(axis) = column(lead_ == 0 ? axis : columns_ + axis);
  job.ids = ids_.data();
  job.species = species_column_ ? species_.data() : nullptr;
  job.bin_starts = sort_.starts();
}

void SortedParticles::look_ahead(std::size_t axis, const float* position, const float* velocity,
                                 std::size_t begin, std::size_t end) {
  const float lead = lead_;
  if (lead == 0) return;
  float* ahead = column(columns_ + axis);
  for (std::size_t row = begin; row < end; ++row) ahead[row] = position[row] + lead * velocity[row];
}

void SortedParticles::gather(const Particles& particles, std::size_t begin, std::size_t end) {
  const std::uint32_t* order = sort_.order().data();
  for (std::size_t c = 0; c < columns_; ++c)
    gather_column(particles[c].data(), order, begin, end, column(c));
  gather_column(particles.ids().data(), order, begin, end, ids_.data());
  for (std::size_t axis = 0; axis < dimensions_; ++axis)
    look_ahead(axis, column(axis), column(dimensions_ + axis), begin, end);
  if (!species_column_) return;
  const float* species = column(*species_column_);
  std::transform(species + begin, species + end, species_.data() + begin,
                 [](float each) { return static_cast<std::uint8_t>(static_cast<int>(each)); });
}

}  // namespace motes
