#pragma once

#include <string>
#include <vector>

namespace motes::fuzz {

/// Sound inputs for a target to start from.
std::vector<std::string> seeds_for(const std::string& target);

// A mutation of a packed and checksummed file hardly ever gets past its checksum. So these three
// targets also take their format unpacked, and pack it themselves.

/// From the header, a zero byte, and each block behind its length in one byte.
std::string packed_snapshot(std::string_view unpacked);
/// With each chunk's checksum put right.
std::string mended_png(std::string png);
/// From physics.toml, matrix.tsv and particles.tsv, with zero bytes between them.
std::string packed_zip(std::string_view unpacked);

}  // namespace motes::fuzz
