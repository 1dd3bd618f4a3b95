#pragma once

#include "app/library.hpp"

namespace motes {

/// The library as pictures, filling the window.
class Gallery {
 public:
  enum class Outcome { stays, closes, tours };

  void show() { search_.clear(); }
  /// `last_scene` may be null.
  Outcome draw(Session& session, Library& library, const Document* last_scene, ui::Rect place);

  /// The items that the search and the chosen model leave.
  std::vector<const Library::Item*> matches(const Library& library) const;

 private:
  Outcome draw_header(Library& library, ui::Rect place);
  bool draw_cards(Library& library);

  std::string search_;
  const Model* model_ = nullptr;
};

}  // namespace motes
