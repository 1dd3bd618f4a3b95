#pragma once

#include <map>

#include "app/capture/render_queue.hpp"
#include "app/session/session.hpp"
#include "render/image_texture.hpp"

namespace motes {

/// The scenes that can be picked from a list, built in or the user's own, and their thumbnails.
class Catalog {
 public:
  static constexpr Size thumbnail_size{384, 240};

  struct Item {
    std::string key;  ///< Such as "lar/coral", or for a save, its thumbnail's file name.
    Path path;        ///< Empty if it is built in.
    Scene scene;
    std::string detail{};  ///< Such as the count.
  };

  Catalog(Session& session, RenderQueue& render_queue);

  /// Looks for the user's saves again, in the background.
  void refresh();
  void update() { worker_.poll(); }

  /// The user's saves come first.
  const std::vector<Item>& items() const { return items_; }
  void open(const Item& item);
  /// Renames a save, which keeps its thumbnail. Returns its new path, or throws InputError.
  Path rename(const Item& item, const std::string& name);

  /// Null until it is ready. A save's thumbnail is rendered when it is first asked for.
  const ImageTexture* thumbnail(const Item& item);
  /// Stores the view at the moment of saving as that file's thumbnail.
  void keep_thumbnail(const Path& saved, Image image);

 private:
  void render_thumbnail(const Item& item);

  Session& session_;
  RenderQueue& render_queue_;
  std::vector<Item> items_;
  std::map<std::string, std::optional<ImageTexture>> thumbnails_;
  Worker worker_;
};

}  // namespace motes
