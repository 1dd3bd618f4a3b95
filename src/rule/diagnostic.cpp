#include "rule/diagnostic.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace motes::rule {

std::string Diagnostic::text() const {
  return fmt::format("line {}, column {}: {}", span.line, span.column, message);
}

std::string code(std::string_view text) {
  std::string quoted = in_quotes(text);
  quoted.front() = quoted.back() = '`';
  return quoted;
}

}  // namespace motes::rule
