#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "models/life/life.hpp"
#include "motes/error.hpp"

// The two binary layouts, for p species; docs/formats.md describes them.
namespace motes::life {
namespace {

constexpr double steps_per_unit = 42;
constexpr double zero_byte = 128;

std::size_t entries_for(std::size_t species) { return 1 + 3 * species + species * species; }

std::uint32_t word_at(std::string_view bytes, std::size_t index) {
  std::uint32_t word = 0;
  for (std::size_t i = 4; i-- > 0;)
    word = word << 8U | static_cast<unsigned char>(bytes[4 * index + i]);
  return word;
}

void append_word(std::string& bytes, std::uint32_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

/// `level` gives entry i as a color from 0 to 255, and `strength` as a pull.
template <class Level, class Strength>
std::vector<Change> changes_from(std::size_t species, Level level, Strength strength) {
  Value::List colors;
  for (std::size_t i = 0; i < species; ++i)
    colors.emplace_back(Color{level(1 + 3 * i), level(2 + 3 * i), level(3 + 3 * i)}.hex());
  const auto entry = [&](std::size_t i, std::size_t j) {
    return strength(1 + 3 * species + i * species + j);
  };
  return {{"matrix", Matrix::of(species, entry).value()}, {"colors", colors}};
}

std::vector<Change> read_floats(std::string_view bytes, std::size_t species) {
  const auto number = [&](std::size_t index) {
    const auto value = std::bit_cast<float>(word_at(bytes, index));
    if (!std::isfinite(value))
      throw InputError(fmt::format("has {} at byte {}, where a number must be",
                                   std::isnan(value) ? "a NaN" : "an infinity", 4 * index));
    return value;
  };
  const auto level = [&](std::size_t index) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(number(index), 0.0f, 1.0f)));
  };
  // By way of its shortest digits, so that 0.1f becomes 0.1.
  const auto strength = [&](std::size_t index) {
    return 0 - parse_number(fmt::format("{}", number(index))).value_or(0);
  };
  return changes_from(species, level, strength);
}

std::vector<Change> read_matrix(std::string_view bytes) {
  if (bytes.empty()) throw InputError("is empty");
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
  const std::size_t species = byte(0);
  const bool counted_in_a_word = bytes.size() >= 4 && word_at(bytes, 0) == species;
  if (species > 0 && bytes.size() == entries_for(species)) {
    return changes_from(species, byte, [&](std::size_t index) {
      return (byte(index) - zero_byte) / steps_per_unit;
    });
  }
  if (species > 0 && counted_in_a_word && bytes.size() == 4 * entries_for(species))
    return read_floats(bytes, species);
  if (species == 0 || bytes.size() == 4 * entries_for(species))
    throw InputError("does not start with a number of species from 1 to 255");
  const std::size_t expected = entries_for(species) * (counted_in_a_word ? 4 : 1);
  throw InputError(fmt::format(
      "is too {}: it has {} bytes, but a matrix of {} species has {} as bytes or {} as floats",
      bytes.size() < expected ? "short" : "long", bytes.size(), species, entries_for(species),
      4 * entries_for(species)));
}

void warn_of_radii(const Params& params, std::vector<std::string>& warnings) {
  if (!params["radii"].list().empty() || !params["core_radii"].list().empty()) {
    warnings.emplace_back("a matrix file holds no radii; save a preset to keep them");
  }
}

std::string write_bytes(const Params& params, std::vector<std::string>& warnings) {
  const Matrix matrix(params["matrix"]);
  std::string bytes(1, static_cast<char>(matrix.side()));
  for (const Color color : species().colors(params)) {
    for (const std::uint8_t level : {color.r, color.g, color.b}) bytes += static_cast<char>(level);
  }
  double worst = 0;
  for (const double value : matrix.cells()) {
    const double byte = std::clamp(std::round(value * steps_per_unit) + zero_byte, 0.0, 255.0);
    worst = std::max(worst, std::abs((byte - zero_byte) / steps_per_unit - value));
    bytes += static_cast<char>(static_cast<std::uint8_t>(byte));
  }
  if (worst > 1e-6)
    warnings.push_back(fmt::format(
        "values were rounded by up to {:.2g}; a .bin file holds steps of 1/42 from -3.05 to 3.02",
        worst));
  warn_of_radii(params, warnings);
  return bytes;
}

std::string write_floats(const Params& params, std::vector<std::string>& warnings) {
  const Matrix matrix(params["matrix"]);
  std::string bytes;
  append_word(bytes, static_cast<std::uint32_t>(matrix.side()));
  const auto append = [&](double value) {
    append_word(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(value)));
  };
  for (const Color color : species().colors(params)) {
    for (const std::uint8_t level : {color.r, color.g, color.b}) append(level / 255.0);
  }
  for (const double value : matrix.cells()) append(0 - value);
  warn_of_radii(params, warnings);
  return bytes;
}

}  // namespace

std::vector<FileFormat> matrix_formats() {
  return {{".bin", read_matrix, write_bytes}, {".dat", read_matrix, write_floats}};
}

}  // namespace motes::life
