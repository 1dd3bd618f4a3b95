#include "models/crowd/plan/wkt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/characters.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes::crowd {
namespace {

constexpr int max_collection_depth = 16;
constexpr double max_coordinate = 1e12;

class WktParser {
 public:
  explicit WktParser(std::string_view text) : text_(text) { advance(); }

  /// Several geometries may follow each other. Quotes are what a CSV file puts around each.
  std::vector<Polygon> parse() && {
    while (!token_.empty()) {
      if (lowercase(token_).starts_with("srid=") || token_ == "\"" || token_ == "'" ||
          token_ == ";") {
        advance();
      } else {
        read_geometry(0);
      }
    }
    if (polygons_.empty())
      throw InputError("holds no polygon, such as POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0))");
    return std::move(polygons_);
  }

 private:
  static constexpr std::string_view spaces = " \t\r\n";
  static constexpr std::string_view spaces_and_punctuation = " \t\r\n(),;\"'";

  void advance() {
    start_ = std::min(text_.find_first_not_of(spaces, start_ + token_.size()), text_.size());
    const std::size_t length = text_.find_first_of(spaces_and_punctuation, start_) - start_;
    token_ = text_.substr(start_, std::max<std::size_t>(length, 1));
  }

  bool accept(std::string_view word) {
    if (token_.size() != word.size() || lowercase(token_) != word) return false;
    advance();
    return true;
  }

  [[noreturn]] void refuse(const std::string& fault) const {
    const std::string_view before = text_.substr(0, start_);
    const std::size_t line_start = before.rfind('\n') + 1;
    throw InputError(fmt::format("line {}, column {}: {}", 1 + std::ranges::count(before, '\n'),
                                 1 + start_ - line_start, fault));
  }

  [[noreturn]] void refuse_token(std::string_view expected) const {
    refuse(fmt::format("expected {}, but found {}{}", expected,
                       token_.empty() ? "the end of the text" : in_quotes(token_),
                       character_hint(token_)));
  }

  /// EMPTY, or items between parentheses.
  template <class ReadItem>
  void read_list(const ReadItem& read_item) {
    if (accept("empty")) return;
    if (!accept("(")) refuse_token("\"(\"");
    read_item();
    while (accept(",")) read_item();
    if (!accept(")")) refuse_token("\",\" or \")\"");
  }

  bool accept_type(std::string_view name) {
    if (!accept(name)) return false;
    for (const char* extra_coordinates : {"z", "m", "zm"}) accept(extra_coordinates);
    return true;
  }

  void read_geometry(int depth) {
    if (depth > max_collection_depth) refuse("the collections are nested too deeply");
    if (accept_type("polygon")) {
      read_polygon();
    } else if (accept_type("multipolygon")) {
      read_list([&] { read_polygon(); });
    } else if (accept_type("geometrycollection")) {
      read_list([&] { read_geometry(depth + 1); });
    } else {
      refuse_token("POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION");
    }
  }

  void read_polygon() {
    Polygon polygon;
    numbers_per_point_ = 0;
    read_list([&] { polygon.push_back(read_ring()); });
    if (!polygon.empty()) polygons_.push_back(std::move(polygon));
  }

  Ring read_ring() {
    Ring ring;
    read_list([&] { ring.push_back(read_point()); });
    if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
    if (ring.size() < 3) refuse("the ring that ends here has fewer than 3 corners");
    corners_ += ring.size();
    if (corners_ > max_plan_corners)
      refuse("a floor plan may have at most " + with_commas(max_plan_corners) + " corners");
    return ring;
  }

  /// A height and a measure may follow x and y, and are ignored.
  Point read_point() {
    std::vector<double> numbers;
    for (auto number = parse_number(token_); number && numbers.size() < 4;
         number = parse_number(token_)) {
      if (std::abs(*number) > max_coordinate) refuse(in_quotes(token_) + " is too large");
      numbers.push_back(*number);
      advance();
    }
    const bool has_ended = token_ == "," || token_ == ")";
    if (numbers.empty() || (numbers.size() < 2 && !has_ended)) refuse_token("a number");
    if (numbers_per_point_ == 0) numbers_per_point_ = std::max<std::size_t>(numbers.size(), 2);
    if (numbers.size() != numbers_per_point_) {
      refuse(fmt::format(
          "the corner that ends here needs {} numbers, but has {}; write corners like 1.5 2, with "
          "decimal points, and commas only between them",
          numbers_per_point_, numbers.size()));
    }
    return {numbers[0], numbers[1]};
  }

  std::string_view text_;
  std::size_t start_ = 0;   ///< Of the token.
  std::string_view token_;  ///< Empty at the end of the text.
  std::size_t numbers_per_point_ = 0;
  std::size_t corners_ = 0;
  std::vector<Polygon> polygons_;
};

std::string polygon_text(const Polygon& polygon) {
  const auto point_text = [](Point point) { return shortest(point.x) + " " + shortest(point.y); };
  std::vector<std::string> rings;
  for (const Ring& ring : polygon) {
    std::string text = "(";
    for (const Point corner : ring) text += point_text(corner) + ", ";
    rings.push_back(text + point_text(ring.front()) + ")");
  }
  return "POLYGON (" + joined(rings) + ")";
}

}  // namespace

std::vector<Polygon> parse_wkt(std::string_view text) {
  if (text.size() > max_plan_characters)
    throw InputError("is longer than " + with_commas(max_plan_characters) + " characters");
  if (text.find('\0') != std::string_view::npos)
    throw InputError("is binary, or UTF-16 text; save it as WKT in UTF-8");
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return WktParser(text).parse();
}

std::string wkt_of(const std::vector<Polygon>& polygons) {
  std::vector<std::string> texts(polygons.size());
  std::ranges::transform(polygons, texts.begin(), polygon_text);
  return texts.size() == 1 ? texts[0] : "GEOMETRYCOLLECTION (" + joined(texts) + ")";
}

}  // namespace motes::crowd
