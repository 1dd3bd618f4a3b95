#pragma once

#include "motes/model.hpp"
#include "rule/compiler.hpp"

/// How a rule's world is drawn.
namespace motes::rule {

void add_look_params(ParamTable& table, const CompiledRule& rule);

Drawing drawing_of(const ModelInfo& info, const CompiledRule& rule, const World& world);

}  // namespace motes::rule
