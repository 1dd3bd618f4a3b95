// The side of Workspace that serves animation, sound and controllers.
#include "app/workspace.hpp"
#include "core/text.hpp"
#include "io/scenes.hpp"

namespace motes {

void Workspace::update_live() {
  sound_.update(session_, waits());
  remote_.update(session_, [this](const std::string& name) { return open_by_name(name); });
  if (track_controls_.take_new_track() || remote_.is_learning()) lanes_shown_ = true;
  track_controls_.shows_all_buttons = lanes_shown_;

  // Whoever works on a take wants to see its camera at each step that they go to.
  const std::pair moment(session_.frame().epoch, session_.frame().step);
  const bool has_jumped =
      moment.first != last_moment_.first ||
      (moment != last_moment_ && !session_.is_at_end() && !session_.player().playing());
  if (has_jumped && lanes_shown_) viewport_.use_camera_of_take();
  last_moment_ = moment;
}

/// The name comes from the network, so it is only ever compared with what the gallery holds.
bool Workspace::open_by_name(const std::string& name) {
  const auto has_name = [wanted = lowercase(name)](const Catalog::Item& item) {
    return wanted == lowercase(item.scene.name) ||
           wanted == lowercase(item.path.empty() ? item.key : item.path.stem().string());
  };
  const auto item = std::ranges::find_if(catalog_.items(), has_name);
  if (name.empty() || (item == catalog_.items().end() && !is_built_in(name))) return false;
  show_world();
  if (item != catalog_.items().end()) {
    catalog_.open(*item);
  } else {
    session_.open(open_document(name));
  }
  return true;
}

void Workspace::show_lanes(bool shown) {
  lanes_shown_ = shown;
  panels_shown_ = true;
  if (!shown) remote_.set_learning(false);
}

void Workspace::draw_lanes(ui::Rect place) {
  const float split = std::min(place.max.y, place.min.y + ui::px(LiveBar::height));
  lanes_.draw({{place.min.x, split}, place.max});
  if (const auto action = live_bar_.draw(viewport_, catalog_, {place.min, {place.max.x, split}}))
    perform(*action);
}

}  // namespace motes
