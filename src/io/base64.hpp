#pragma once

#include <string>
#include <string_view>

namespace motes {

/// As RFC 4648 has it, on one line.
std::string to_base64(std::string_view bytes);
/// White space is skipped. Throws InputError for any other character outside the alphabet.
std::string from_base64(std::string_view text);

}  // namespace motes
