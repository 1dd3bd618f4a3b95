#pragma once

#include <string>
#include <string_view>

#include "motes/matrix.hpp"

/// A matrix as text, on the clipboard or in a file.
namespace motes {

/// One row per line, with tabs between the numbers, as spreadsheets expect.
std::string matrix_text(const Matrix& matrix);

/// Reads a square of numbers as programs print it and people type it: in lines or brackets, with
/// any common separator, and with titles and labels around it. Throws InputError, with the cause,
/// for anything else.
Matrix parse_matrix_text(std::string_view text);

}  // namespace motes
