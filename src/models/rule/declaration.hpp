#pragma once

#include "motes/model.hpp"
#include "rule/compiler.hpp"

namespace motes::rule {

/// What a compiled rule declares to the engine. Throws TextError for a `set` line that does not
/// fit its parameter.
ModelInfo declaration_of(const CompiledRule& rule, const std::string& text);

/// The world's box, which is centered on the origin. It is periodic if the boundary wraps.
Domain domain_of(const Params& params);
inline bool is_open(const Params& params) { return params["boundary"].text() == "open"; }

/// Nothing for an open world.
inline std::optional<Domain> closed_domain_of(const Params& params) {
  if (is_open(params)) return std::nullopt;
  return domain_of(params);
}

}  // namespace motes::rule
