#pragma once

#include <string>
#include <string_view>

#include "motes/value.hpp"

namespace motes {

/// Reads JSON with comments. Throws InputError for bad syntax, a repeated key or deep nesting.
Value parse_json(std::string_view text);

/// On one line, with the shortest digits that read back exactly.
std::string compact_json(const Value& value);

/// Indented for people to read and edit. A list of plain values, such as a matrix row, is one line.
std::string pretty_json(const Value& value);

}  // namespace motes
