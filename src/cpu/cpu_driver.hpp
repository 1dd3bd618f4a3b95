#pragma once

#include <memory>

#include "core/driver.hpp"
#include "cpu/simd.hpp"

namespace motes {

std::unique_ptr<Driver> make_cpu_driver(const Model& model, Neighbors neighbors,
                                        const InstructionSet& simd);

/// The same sort and order of summation, with a scalar loop.
std::unique_ptr<Driver> make_reference_driver(const Model& model, Neighbors neighbors);

}  // namespace motes
