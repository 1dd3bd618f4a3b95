#pragma once

#include "app/panels/gallery_card.hpp"
#include "app/session/autosave.hpp"
#include "app/session/settings.hpp"

namespace motes {

/// The catalog as pictures, filling the window: the featured scenes, the starred ones, the user's
/// saves, and then each model's presets.
class Gallery {
 public:
  enum class Outcome { stays, closes, tours };

  /// Starts afresh: all scenes, from the top.
  void show() { *this = Gallery(); }
  /// `autosave` may be null.
  Outcome draw(Catalog& catalog, Settings& settings, Autosave* autosave, ui::Rect place);

  /// The items that the search and the chosen chip leave.
  std::vector<const Catalog::Item*> matches(const Catalog& catalog) const;

 private:
  struct Section {
    std::string title;
    std::string summary{};
    std::vector<const Catalog::Item*> items{};
    bool is_featured = false;
    bool is_saves = false;
  };

  struct Filter {
    std::string search{};
    const Model* model = nullptr;
    bool only_yours = false;  ///< Saves and starred scenes.

    bool operator==(const Filter&) const = default;
  };

  struct Deleted {
    std::string name;
    Path original;
    Path place;
  };

  Outcome draw_header(Catalog& catalog, ui::Rect place);
  std::vector<Section> sections(const Catalog& catalog) const;
  void draw_heading(const Section& section, Catalog& catalog);
  /// Returns whether a scene was opened.
  bool draw_section(const Section& section, Catalog& catalog, Settings& settings);
  void tidy(CardAction action, const Catalog::Item& item, Catalog& catalog, Settings& settings);
  void draw_rename_dialog(Catalog& catalog, Settings& settings);
  bool is_starred(const Catalog::Item& item) const;
  void attempt(const std::function<void()>& change, Catalog& catalog);

  Filter filter_;
  std::optional<Filter> drawn_filter_;
  float header_height_ = 0;  ///< In pixels, as last drawn. The chips wrap in a narrow window.
  Value::List stars_;
  std::vector<Deleted> deleted_;
  std::optional<Catalog::Item> renamed_;
  std::string new_name_;
  std::string problem_;
};

}  // namespace motes
