#pragma once

#include <span>
#include <string_view>

#include "motes/model.hpp"

namespace motes {

std::span<const Model* const> all_models();
/// For `register_model`, which has checked it.
void add_model(const Model& model);

/// By name in any letter case; null if there is none.
const Model* find_model(std::string_view name);
/// Throws InputError, with the nearest name, if there is none.
const Model& model_named(std::string_view name);

}  // namespace motes
