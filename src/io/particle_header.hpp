#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// The row of a particle table that names its columns.
struct ParticleHeader {
  char separator = ',';  ///< Between the cells of the rows below.
  std::size_t line = 0;
  std::vector<std::string> names;  ///< In lower case, and without units.
  std::size_t first_row_size = 0;  ///< In cells; 0 if that row has no number.

  /// Whether a row below it is a comment or Markdown's markup, and not a particle.
  bool is_remark(const std::vector<std::string>& cells) const;
};

/// Finds a row near the top that names the columns x and y, trying each common separator.
std::optional<ParticleHeader> find_particle_header(std::string_view text);

}  // namespace motes
