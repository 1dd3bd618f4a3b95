#include "core/memory.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

namespace {

/// Two copies of the columns, the sort's indices, and the measures' tree.
std::size_t needed_memory(const Model& model, std::size_t count) {
  return count * (8 * model.info().columns.size() + 64);
}

}  // namespace

std::size_t available_memory() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min<std::size_t>(installed, limit.rlim_cur / 4 * 3);
}

std::size_t worlds_in_memory(const Model& model, std::size_t count) {
  return available_memory() / needed_memory(model, std::max<std::size_t>(count, 1));
}

void check_memory(const Model& model, std::size_t count) {
  const std::size_t needed = needed_memory(model, count);
  const std::size_t available = available_memory();
  if (needed > available) {
    throw InputError(
        fmt::format("count is {}, which needs about {} MiB of memory; there are {} MiB",
                    with_commas(count), with_commas(needed >> 20U), with_commas(available >> 20U)));
  }
}

std::size_t bytes_of(const Value& value) {
  std::size_t bytes = sizeof value;
  if (value.is_text()) return bytes + value.text().size();
  if (value.is_list()) {
    for (const Value& item : value.list()) bytes += bytes_of(item);
  } else if (value.is_record()) {
    for (const auto& [key, field] : value.record()) bytes += sizeof(std::string) + bytes_of(field);
  }
  return bytes;
}

std::size_t bytes_of(const World& world) {
  constexpr std::size_t per_scalar = 96;
  const Particles& particles = world.particles.read();
  // Lists are shared between copies of the parameters, of which a moment has two.
  return sizeof(float) * particles.size() * (particles.column_count() + 1) +
         2 * sizeof(Value) * world.params.table().size() + per_scalar * world.scalars.size() + 1024;
}

}  // namespace motes
