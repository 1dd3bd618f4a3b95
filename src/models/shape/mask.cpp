#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/text.hpp"
#include "motes/error.hpp"
#include "motes/shape.hpp"

namespace motes {
namespace {

/// Takes a mask's text apart from the front. Spaces and line breaks may stand between its parts.
class MaskReader {
 public:
  explicit MaskReader(std::string_view text) : rest_(trimmed(text)) {}

  bool at_end() const { return rest_.empty(); }
  char next() const { return at_end() ? '\0' : rest_.front(); }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_ = trimmed(rest_.substr(taken.size()));
    return taken;
  }

  std::optional<std::size_t> take_number() {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc()) return std::nullopt;
    take(static_cast<std::size_t>(end - rest_.data()));
    return number;
  }

  [[noreturn]] void refuse(const std::string& expected) const {
    throw InputError(
        fmt::format("shape is no mask such as \"3x2 #FFFFFF 2a.3a\": it needs {} at {}. A picture "
                    "is given with --shape",
                    expected, at_end() ? "its end" : in_quotes(rest_)));
  }

 private:
  std::string_view rest_;
};

int read_side(MaskReader& reader) {
  MaskReader ahead = reader;
  const std::size_t side = ahead.take_number().value_or(0);
  if (side < 1 || side > Mask::max_side)
    reader.refuse(fmt::format("a side from 1 to {}", Mask::max_side));
  reader = ahead;
  return static_cast<int>(side);
}

}  // namespace

Mask Mask::parse(std::string_view text) {
  MaskReader reader(text);
  Mask mask{.width = read_side(reader)};
  if (reader.next() != 'x') reader.refuse("an x");
  reader.take(1);
  mask.height = read_side(reader);
  while (mask.colors.empty() || reader.next() == '#') {
    const std::optional<Color> color = Color::parse(MaskReader(reader).take(7));
    if (!color || mask.colors.size() == max_colors)
      reader.refuse(fmt::format("1 to {} colors", max_colors));
    mask.colors.push_back(*color);
    reader.take(7);
  }
  const auto size = static_cast<std::size_t>(mask.width) * static_cast<std::size_t>(mask.height);
  while (mask.cells.size() < size || !reader.at_end()) {
    const std::size_t run = reader.take_number().value_or(1);
    if (reader.at_end() || run > size - mask.cells.size())
      reader.refuse(fmt::format("{} cells in all", size));
    const int cell = reader.next() == '.' ? 0 : reader.next() - 'a' + 1;
    if (reader.next() != '.' && (cell < 1 || cell > std::ssize(mask.colors)))
      reader.refuse("a dot or the letter of a color");
    mask.cells.insert(mask.cells.end(), run, static_cast<std::uint8_t>(cell));
    reader.take(1);
  }
  if (std::ranges::max(mask.cells) == 0) throw InputError("shape has no filled cell");
  return mask;
}

std::string Mask::text() const {
  std::string text = fmt::format("{}x{} ", width, height);
  for (const Color color : colors) text += color.hex() + ' ';
  for (auto run = cells.begin(); run != cells.end();) {
    const auto end =
        std::find_if(run, cells.end(), [&](std::uint8_t cell) { return cell != *run; });
    if (end - run > 1) text += std::to_string(end - run);
    text += *run == 0 ? '.' : static_cast<char>('a' + *run - 1);
    run = end;
  }
  return text;
}

std::vector<std::uint32_t> Mask::filled() const {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != 0) indices.push_back(i);
  }
  return indices;
}

}  // namespace motes
