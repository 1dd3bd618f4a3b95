#pragma once

#include "app/ui/widgets.hpp"
#include "explore/nursery.hpp"
#include "render/renderer.hpp"

namespace motes {

/// A nursery's variants, three by three.
class VariantGrid {
 public:
  struct Choice {
    std::size_t index;
    bool opens;  ///< Or else it is to be bred from.
  };

  void clear();
  void take(std::array<Nursery::Report, Nursery::places> reports);
  std::optional<Choice> update(ui::Rect place);
  void draw_worlds();

  std::optional<std::size_t> pointed() const { return pointed_; }

 private:
  struct Tile {
    Nursery::Report report;
    std::unique_ptr<Renderer> renderer;  ///< Made when first needed, and kept.
    std::optional<Camera> camera;        ///< Empty until the variant's first frame.
    AutoFit fit;
    Area area;
  };

  std::optional<Choice> update_tile(std::size_t index, ui::Rect place);

  std::array<Tile, Nursery::places> tiles_;
  std::optional<std::size_t> pointed_;
};

}  // namespace motes
