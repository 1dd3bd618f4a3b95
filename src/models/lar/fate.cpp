#include "models/lar/lar.hpp"
namespace motes::lar {
Fate judge_lar(const World&, std::span<const double>) { return Fate::lively; }
}  // namespace motes::lar
