#pragma once

#include <string>
#include <string_view>

#include "core/matrix.hpp"

/// A matrix on the clipboard.
namespace motes {

/// A row a line, with tabs between the numbers, which any spreadsheet takes.
std::string matrix_text(const Matrix& matrix);

/// Takes tabs, semicolons, commas or spaces between the numbers, or JSON. Throws InputError, with
/// the cause, unless it is a square of numbers.
Matrix parse_matrix_text(std::string_view text);

}  // namespace motes
