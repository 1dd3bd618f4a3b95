#pragma once

#include "app/autosave.hpp"
#include "app/library.hpp"

namespace motes {

/// The library as pictures, filling the window.
class Gallery {
 public:
  enum class Outcome { stays, closes, tours };

  /// Starts afresh: all scenes, from the top.
  void show() { *this = Gallery(); }
  /// `autosave` may be null.
  Outcome draw(Library& library, Autosave* autosave, ui::Rect place);

  /// The items that the search and the chosen model leave.
  std::vector<const Library::Item*> matches(const Library& library) const;

 private:
  Outcome draw_header(Library& library, ui::Rect place);
  bool draw_cards(Library& library);

  std::string search_;
  const Model* model_ = nullptr;
  float header_height_ = 0;  ///< In pixels, as last drawn. The chips wrap in a narrow window.
  /// The search and the model that the cards were last drawn for.
  std::optional<std::pair<std::string, const Model*>> drawn_filter_;
};

}  // namespace motes
