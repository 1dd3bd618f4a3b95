#include "motes/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

const Param* find_role(const ParamTable& table, Param::Role role) {
  auto found = std::find_if(table.begin(), table.end(),
                            [&](const Param& param) { return param.role == role; });
  if (found == table.end() && role == Param::Role::count) {
    found = std::find_if(table.begin(), table.end(),
                         [](const Param& param) { return param.key == "count"; });
  }
  return found == table.end() ? nullptr : &*found;
}

std::size_t count_in(const Params& params) {
  const Param* count = find_role(params.table(), Param::Role::count);
  return count == nullptr ? 0 : static_cast<std::size_t>(params[count->key].number());
}

bool is_count(const Params& params, std::string_view key) {
  const Param* count = find_role(params.table(), Param::Role::count);
  return count != nullptr && count->key == key;
}

void store_counts(const ModelInfo& info, World& world) {
  const auto species_column = species_column_of(info);
  for (const Param& param : info.params) {
    if (param.role != Param::Role::count) continue;
    auto count = static_cast<double>(world.particles.size());
    if (param.counted_species && species_column) {
      count = static_cast<double>(
          world.particles.count_where(*species_column, static_cast<float>(*param.counted_species)));
    }
    world.params.set(param.key, std::clamp(count, param.limits.min, param.limits.max));
  }
}

std::optional<std::size_t> species_column_of(const ModelInfo& info) {
  for (std::size_t i = 0; i < info.columns.size(); ++i) {
    if (info.columns[i].name == "species") return i;
  }
  return std::nullopt;
}

std::size_t species_count_in(const Params& params) {
  const Param* matrix = find_role(params.table(), Param::Role::species_matrix);
  if (matrix != nullptr && !params[matrix->key].list().empty())
    return params[matrix->key].list().size();
  const Param* count = find_role(params.table(), Param::Role::species_count);
  return count == nullptr ? 1 : static_cast<std::size_t>(params[count->key].integer());
}

std::vector<ModelInfo::Scalar> required_scalars(const ModelInfo& info) {
  auto scalars = info.scalars.value_or(std::vector<ModelInfo::Scalar>());
  std::erase_if(scalars, [](const ModelInfo::Scalar& scalar) { return !scalar.required; });
  return scalars;
}

const ModelInfo::Scalar* find_scalar(const ModelInfo& info, std::string_view key) {
  if (!info.scalars) return nullptr;
  for (const ModelInfo::Scalar& scalar : *info.scalars) {
    if (scalar.is_prefix ? key.starts_with(scalar.key) : key == scalar.key) return &scalar;
  }
  return nullptr;
}

void check_stored_world(const Model& model, const World& world) {
  const ModelInfo& info = model.info();
  for (const ModelInfo::Scalar& scalar : required_scalars(info)) {
    if (!world.scalars.contains(scalar.key))
      throw InputError(fmt::format("the state lacks {}, which the model needs", scalar.key));
  }
  for (const auto& [key, value] : world.scalars) {
    const ModelInfo::Scalar* scalar = find_scalar(info, key);
    if (scalar != nullptr && (value < scalar->limits.min || value > scalar->limits.max)) {
      throw InputError(fmt::format("the state's {} is {}, but must be from {}", in_quotes(key),
                                   shortest(value), span_text(scalar->limits)));
    }
  }
  try {
    World copy = world;
    model.adopt(copy);
    if (!info.scalars) model.draw(world);
  } catch (const std::out_of_range&) {
    throw InputError("the state lacks something that the model needs");
  }
}

Change scaled(const Params& params, const std::string& key, double factor) {
  const Param& param = params.declaration(key);
  const double value = params[key].number() * factor;
  return {key, std::clamp(param.kind == Kind::integer ? std::round(value) : rounded(value, 6),
                          param.limits.min, param.limits.max)};
}

}  // namespace motes
