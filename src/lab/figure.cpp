#include "lab/figure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace motes {
namespace {

std::string with_unit(const std::string& label, const std::string& unit) {
  return unit.empty() ? label : label + " (" + unit + ")";
}

}  // namespace

Figure::Axis axis_of(const Measure& measure) {
  return {.key = measure.key, .label = with_unit(measure.label, measure.unit)};
}

Figure::Axis axis_of(const Param& param) {
  // The label of a part, such as a matrix's cell, would not say which part it is.
  const bool is_part = param.key.find('[') != std::string::npos;
  return {.key = param.key,
          .label = with_unit(is_part || param.label.empty() ? param.key : param.label, param.unit),
          .whole = param.kind == Kind::integer};
}

std::string figure_title(const Scene& scene) {
  return scene.name.empty() ? scene.model->info().title : scene.name;
}

std::string figure_csv(const Figure& figure) {
  const bool has_bars =
      std::ranges::count(figure.series, Figure::Series::Style::bars, &Figure::Series::style) > 0;
  std::string table = has_bars ? fmt::format("{0}_from,{0}_to", figure.x.key) : figure.x.key;
  table += "," + figure.y.key + "\n";
  for (const Figure::Series& series : figure.series) {
    if (series.is_ghost) continue;
    for (const Figure::Point& point : series.points) {
      table += shortest(rounded(point.x, 12)) + ",";
      if (has_bars) table += shortest(rounded(point.x_end, 12)) + ",";
      table += shortest(rounded(point.y, 9)) + "\n";
    }
  }
  return table;
}

std::string rough_number(double value) {
  const double size = std::round(std::abs(value));
  if (!(size >= 1000 && size < 1e12)) return fmt::format("{:.3g}", value + 0.0);
  return (value < 0 ? "-" : "") + with_commas(static_cast<std::uint64_t>(size));
}

}  // namespace motes
