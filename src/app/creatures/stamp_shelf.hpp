#pragma once

#include "app/session/session.hpp"
#include "io/stamps.hpp"
#include "render/image_texture.hpp"

namespace motes {

/// The menu of the user's stamps.
class StampShelf {
 public:
  explicit StampShelf(Session& session) : session_(session) {}

  /// Draws the button that opens it, and the menu if that is open. Returns the chosen stamp's file.
  std::optional<Path> draw();

 private:
  struct Item {
    Path file;
    std::string name;
    std::optional<ImageTexture> thumbnail;
    bool is_deleted = false;
  };

  void refresh();
  bool draw_item(Item& item);
  void remove(Item& item);

  Session& session_;
  std::vector<Item> items_;
};

}  // namespace motes
