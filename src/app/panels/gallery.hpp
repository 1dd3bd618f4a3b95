#pragma once

#include "app/browse/catalog.hpp"
#include "app/session/autosave.hpp"

namespace motes {

/// The catalog as pictures, filling the window.
class Gallery {
 public:
  enum class Outcome { stays, closes, tours };

  /// Starts afresh: all scenes, from the top.
  void show() { *this = Gallery(); }
  /// `autosave` may be null.
  Outcome draw(Catalog& catalog, Autosave* autosave, ui::Rect place);

  /// The items that the search and the chosen model leave.
  std::vector<const Catalog::Item*> matches(const Catalog& catalog) const;

 private:
  Outcome draw_header(Catalog& catalog, ui::Rect place);
  bool draw_cards(Catalog& catalog);

  std::string search_;
  const Model* model_ = nullptr;
  float header_height_ = 0;  ///< In pixels, as last drawn. The chips wrap in a narrow window.
  /// The search and the model that the cards were last drawn for.
  std::optional<std::pair<std::string, const Model*>> drawn_filter_;
};

}  // namespace motes
