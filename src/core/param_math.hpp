#pragma once

#include "motes/params.hpp"

/// What follows from the values of any model's parameters.
namespace motes {

/// How many particles they ask for; zero if a model has no `count`.
std::size_t count_in(const Params& params);

bool holds(const Condition& condition, const Params& params);
bool is_shown(const Param& param, const Params& params);

/// A number times a factor, as far as its limits allow.
Change scaled(const Params& params, const std::string& key, double factor);

}  // namespace motes
