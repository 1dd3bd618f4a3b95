#pragma once

#include <string>
#include <string_view>

#include "core/document.hpp"

namespace motes {

/// The document's moment, or else its start, with its recording. A recording that is too long to be
/// read back is left out, with a warning.
std::string snapshot_bytes(const Document& document, std::vector<std::string>& warnings);

/// Throws InputError unless the bytes are a whole and sound snapshot.
Document parse_snapshot(std::string_view bytes);

}  // namespace motes
