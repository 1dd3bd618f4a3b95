#pragma once

#include <map>

#include "app/darkroom.hpp"
#include "app/session.hpp"
#include "render/picture.hpp"

namespace motes {

/// The scenes that can be picked from a list, built in or the user's own, and their thumbnails.
class Library {
 public:
  static constexpr Size thumbnail_size{384, 240};

  struct Item {
    std::string key;  ///< Such as "lar/coral", or for a save, its thumbnail's file name.
    Path path;        ///< Empty if it is built in.
    Scene scene;
    std::string detail{};  ///< Such as the count.
  };

  Library(Session& session, Darkroom& darkroom);

  /// Looks for the user's saves again, in the background.
  void refresh();
  void update() { worker_.poll(); }

  /// The user's come first.
  const std::vector<Item>& items() const { return items_; }
  void open(const Item& item);

  /// Null until it is ready. That of a save is rendered when first asked for.
  const Picture* thumbnail(const Item& item);
  /// Keeps what the user saw when they saved a file.
  void keep_thumbnail(const Path& saved, Image image);

 private:
  void render_thumbnail(const Item& item);

  Session& session_;
  Darkroom& darkroom_;
  std::vector<Item> items_;
  std::map<std::string, std::optional<Picture>> thumbnails_;
  Worker worker_;
};

}  // namespace motes
