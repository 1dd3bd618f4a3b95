#include "core/memory.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/driver.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

namespace {

/// Two copies of the columns, a rule's scratch columns, the sort's indices, and the measures' tree.
std::size_t needed_memory(const Model& model, std::size_t count) {
  const Law* law = model.info().law;
  const std::size_t scratch_columns = law != nullptr ? law->scratch_columns : 0;
  return count * (8 * model.info().columns.size() + 4 * scratch_columns + 64);
}

std::size_t column_bytes(const Model& model, std::size_t count) {
  return sizeof(float) * (model.info().columns.size() + 1) * count;
}

void require_memory(std::size_t count, std::size_t needed, std::string_view purpose) {
  const std::size_t available = available_memory();
  if (needed <= available) return;
  throw InputError(fmt::format(
      "count is {}, which needs about {} MiB of memory{}; there are {} MiB", with_commas(count),
      with_commas(needed >> 20U), purpose, with_commas(available >> 20U)));
}

}  // namespace

std::size_t worlds_in_memory(const Model& model, std::size_t count) {
  return available_memory() / needed_memory(model, std::max<std::size_t>(count, 1));
}

void check_memory(const Model& model, std::size_t count) {
  require_memory(count, needed_memory(model, count), "");
}

void check_memory_for_saving(const Model& model, std::size_t count) {
  // The world, its snapshot, the packed columns, the file's bytes, and the work on one column.
  require_memory(count, 4 * column_bytes(model, count) + 12 * count, " to be saved");
}

bool has_memory_for_copy(const Model& model, std::size_t count) {
  return needed_memory(model, count) + column_bytes(model, count) <= available_memory();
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
