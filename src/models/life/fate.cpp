#include "models/life/life.hpp"
namespace motes::life {
Fate judge_life(const World&, std::span<const double>) { return Fate::lively; }
}  // namespace motes::life
