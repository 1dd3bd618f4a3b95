#pragma once

#include "motes/model.hpp"

namespace motes {

/// What the machine has, or a limit on the process leaves.
std::size_t available_memory();

/// Throws InputError if so many particles could not be stepped in the memory that there is.
void check_memory(const Model& model, std::size_t count);

/// How many worlds of so many particles there is memory for.
std::size_t worlds_in_memory(const Model& model, std::size_t count);

/// Roughly what they take up.
std::size_t bytes_of(const Value& value);
std::size_t bytes_of(const World& world);

}  // namespace motes
