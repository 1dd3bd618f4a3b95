#pragma once

#include "app/ui/widgets.hpp"
#include "explore/variant_pool.hpp"
#include "render/renderer.hpp"

namespace motes {

/// Shows a pool's variants in a grid of three by three.
class VariantGrid {
 public:
  struct Choice {
    std::size_t index;
    bool opens;  ///< If false, it becomes the next parent.
  };

  void clear();
  void take(std::array<VariantPool::Report, VariantPool::slot_count> reports);
  std::optional<Choice> update(ui::Rect place);
  void draw_worlds();

  std::optional<std::size_t> pointed() const { return pointed_; }

 private:
  struct Tile {
    VariantPool::Report report;
    std::unique_ptr<Renderer> renderer;  ///< Made when first needed, and kept.
    std::optional<Camera> camera;        ///< Empty until the variant's first frame.
    AutoFit fit;
    Area area;
  };

  std::optional<Choice> update_tile(std::size_t index, ui::Rect place);

  std::array<Tile, VariantPool::slot_count> tiles_;
  std::optional<std::size_t> pointed_;
};

}  // namespace motes
