#pragma once

#include <optional>
#include <string>
#include <vector>

#include "motes/scene.hpp"

namespace motes {

/// A plot as data. The window and the SVG writer draw it with the same code.
struct Figure {
  struct Axis {
    std::string key{};    ///< Its column in a CSV.
    std::string label{};  ///< With the unit.
    bool logarithmic = false;
    bool whole = false;                     ///< Whether only whole numbers get a tick.
    std::vector<std::string> categories{};  ///< What 0, 1, ... stand for, if not for numbers.
    std::optional<Range> includes{};        ///< Shown whatever the data are.
  };

  struct Point {
    double x = 0;
    double y = 0;      ///< A point whose value is not finite is not drawn.
    double error = 0;  ///< How far its error bar reaches to either side.
    double x_end = 0;  ///< Where a bar ends that begins at `x`.
  };

  struct Series {
    enum class Style {
      line,
      means,  ///< Discs with error bars, joined by a line unless x has categories.
      dots,
      bars,
    };

    Style style = Style::line;
    std::vector<Point> points{};  ///< In order of x.
    bool is_ghost = false;        ///< An earlier result, drawn in gray for comparison.
  };

  /// A stretch of x in which something was done to the scene.
  struct Annotation {
    enum class Cause { edit, stroke, event };

    Range stretch{};
    Cause cause = Cause::edit;
    std::string label{};
  };

  std::string title{};
  std::string caption{};  ///< How the data came about, or why there are none.
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
  std::vector<Annotation> annotations{};
};

/// A value for each cell of a table, shown as a color.
struct HeatMap {
  std::string title{};
  std::string caption{};
  Figure::Axis x{};  ///< Its categories are the columns.
  Figure::Axis y{};  ///< Its categories are the rows, from the bottom.
  std::string value_label{};
  std::vector<double> values{};  ///< Column by column. NaN leaves a cell empty.
};

/// With a label such as "Mean speed (units per step)".
Figure::Axis axis_of(const Measure& measure);
Figure::Axis axis_of(const Param& param);

/// The scene's name, or else its model's.
std::string figure_title(const Scene& scene);

/// The points of the series that are no ghosts. A bar has a column for each of its ends.
std::string figure_csv(const Figure& figure);

/// To three digits, or in full with commas from 1,000 on.
std::string rough_number(double value);

}  // namespace motes
