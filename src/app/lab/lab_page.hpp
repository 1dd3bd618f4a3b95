#pragma once

#include "app/ui/widgets.hpp"
#include "lab/figure.hpp"
#include "motes/scene.hpp"

namespace motes {

/// One page of the laboratory.
class LabPage {
 public:
  virtual ~LabPage() = default;

  /// To be called for every frame, whether or not the page is shown.
  virtual void update(bool shown) = 0;
  /// Whether it needs further frames, even without input.
  virtual bool is_waiting() const { return false; }

  /// Its part of the row at the top. Each item ends with `ImGui::SameLine`.
  virtual void draw_controls() {}
  virtual void draw(ImVec2 size) = 0;

  /// What it shows, with the ghost. Empty while there is nothing to export.
  std::vector<Figure> shown_figures() const;
  virtual std::string csv() const = 0;

  bool has_ghost() const { return !ghost_.empty(); }
  /// Keeps the present figures for comparison, or drops those that were kept.
  void toggle_ghost();
  /// All that it could show.
  virtual std::vector<Figure> figures() const = 0;
  virtual bool has_data() const = 0;

 protected:
  virtual bool shows(const Figure& /*figure*/) const { return true; }
  /// The scene that the figures are about, if they are about one set of values.
  virtual std::optional<Scene> plotted_scene() const { return std::nullopt; }

 private:
  std::vector<Figure> ghost_;
  std::optional<Scene> ghost_scene_;
};

}  // namespace motes
