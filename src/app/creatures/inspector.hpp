#pragma once

#include "app/creatures/world_watch.hpp"
#include "app/panels/world_view.hpp"
#include "play/inspection.hpp"

namespace motes {

/// Shows one particle's values, its neighbors and the forces on it.
class Inspector {
 public:
  explicit Inspector(Session& session) : session_(session) {}

  /// Takes a click, and draws over the world.
  void update(const WorldView& view);
  void draw_card(ui::Rect world);

  bool is_shown() const { return id_.has_value(); }
  bool is_waiting() const { return watch_.is_waiting(); }
  void show(std::optional<std::uint32_t> id);

 private:
  const Inspection* inspection() const;
  void draw_neighbors(const Inspection& particle, const std::vector<Color>& colors);

  Session& session_;
  std::optional<std::uint32_t> id_;
  bool is_on_left_ = false;  ///< Where the card is, so that it does not hide the particle.
  WorldWatch<std::optional<Inspection>> watch_;
  std::optional<std::uint32_t> pointed_neighbor_;  ///< In the card's list.
};

}  // namespace motes
