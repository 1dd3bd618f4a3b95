#pragma once

#include "app/ui/widgets.hpp"
#include "lab/figure_drawing.hpp"

namespace motes {

/// A figure in the window, with the label of y as its heading and the value under the pointer.
struct FigureCard {
  struct PointIndex {
    std::size_t series;
    std::size_t point;
  };

  struct Options {
    std::string help{};               ///< The heading's tooltip.
    std::optional<double> present{};  ///< An x that gets a line, and whose value is shown.
    bool shows_caption = true;
  };

  /// Draws it as the next item.
  FigureCard(const Figure& figure, ImVec2 size, const Options& options);

  /// The point nearest to the pointer, while that is on the card. Ghosts do not count.
  std::optional<PointIndex> pointed;
  std::optional<double> pointer_x;  ///< While the pointer is on the card, or drags from it.
  bool held = false;
  bool clicked = false;
};

}  // namespace motes
