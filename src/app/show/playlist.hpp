#pragma once

#include "io/scenes.hpp"

namespace motes {

/// The scenes of a show, round after round. Folders are listed anew for each round, so that files
/// can be added while it runs.
class Playlist {
 public:
  /// Each name is a built-in preset, a file or a folder. Without any, it has the featured presets.
  explicit Playlist(std::vector<std::string> names);

  /// The name of the next scene, as `open_document` takes it. Empty if there is none at all.
  std::optional<std::string> next();
  /// How many scenes the present round has.
  std::size_t size() const { return round_.size(); }
  /// The scene that is called so, if it is built in, part of the show or in the gallery. A path
  /// finds nothing.
  std::optional<std::string> find(const std::string& name) const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> round_;
  std::size_t next_ = 0;
};

}  // namespace motes
