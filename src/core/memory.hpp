#pragma once

#include "motes/model.hpp"
#include "platform/memory_limit.hpp"

namespace motes {

/// Throws InputError if so many particles could not be stepped in the memory that there is.
void check_memory(const Model& model, std::size_t count);

/// Throws InputError if so many particles could not be written as a snapshot.
void check_memory_for_saving(const Model& model, std::size_t count);

/// Whether there is room to step so many particles while a copy of them is kept.
bool has_memory_for_copy(const Model& model, std::size_t count);

/// How many worlds of so many particles there is memory for.
std::size_t worlds_in_memory(const Model& model, std::size_t count);

/// Roughly how much memory they use.
std::size_t bytes_of(const Value& value);
std::size_t bytes_of(const World& world);

}  // namespace motes
