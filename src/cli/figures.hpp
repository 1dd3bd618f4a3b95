#pragma once

#include "play/simulation.hpp"

/// A run's results, with the digits that every file and summary gives them.
namespace motes {

std::vector<double> reported_measures(const Simulation& simulation);
std::string hash_text(const World& world);

}  // namespace motes
