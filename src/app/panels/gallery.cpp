#include "app/panels/gallery.hpp"

#include <SDL.h>

#include <algorithm>
#include <sstream>

#include "app/session/wording.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "io/featured.hpp"
#include "io/folders.hpp"
#include "io/saves.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float min_card_width = 236;
constexpr float card_gap = 16;

bool mentions_all(const Catalog::Item& item, const std::string& search) {
  const ModelInfo& info = item.scene.model->info();
  const std::string known =
      lowercase(joined(std::vector{item.scene.name, item.scene.description, info.title, info.name,
                                   joined(item.scene.tags, " ")},
                       " ") +
                " ");
  std::istringstream words(lowercase(search));
  for (std::string word; words >> word;) {
    // "figure 1" is not "figure 17".
    const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
    if (known.find(is_number ? " " + word + " " : word) == std::string::npos) return false;
  }
  return true;
}

/// What the settings remember a starred scene by.
Value star_of(const Catalog::Item& item) {
  return item.path.empty() ? item.key : item.path.filename().string();
}

/// Featured scenes fill whole rows.
int columns_for(float room, bool is_featured) {
  const int fitting = std::max(1, static_cast<int>(room / px(min_card_width + card_gap)));
  if (!is_featured) return fitting;
  return fitting >= 7 ? 6 : std::min(fitting, 4);
}

/// Returns whether one was opened.
bool draw_last_scenes(Autosave& autosave) {
  for (const Autosave::LastScene& last : autosave.last_scenes()) {
    const std::string words = "Continue from last time: " + title_of(last.document.scene);
    ImGui::PushID(last.slot);
    const bool pressed = icon_button(icon::clock, false, 30,
                                     fitted(words, ImGui::GetContentRegionAvail().x - px(44)));
    ImGui::PopID();
    if (!pressed) continue;
    autosave.resume(last);
    return true;
  }
  return false;
}

}  // namespace

std::vector<const Catalog::Item*> Gallery::matches(const Catalog& catalog) const {
  std::vector<const Catalog::Item*> found;
  for (const Catalog::Item& item : catalog.items()) {
    const bool is_of_model =
        filter_.model == nullptr || item.scene.model->info().name == filter_.model->info().name;
    const bool is_yours = !item.path.empty() || is_starred(item);
    if (is_of_model && (is_yours || !filter_.only_yours) && mentions_all(item, filter_.search))
      found.push_back(&item);
  }
  return found;
}

Gallery::Outcome Gallery::draw_header(Catalog& catalog, Rect place) {
  Outcome outcome = Outcome::stays;
  begin_bar("gallery header", place, {px(24), px(16)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(10), (px(30) - ImGui::GetFontSize()) / 2});
  screen_title("Gallery");
  ImGui::SameLine(0, px(20));
  // Typing always searches, so the field takes the focus back after a click elsewhere.
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !renamed_) focus_next_field();
  if (search_field("##search", filter_.search,
                   std::clamp(place.size().x - px(400), px(80), px(320)))) {
    const auto found = matches(catalog);
    const auto named = std::find_if(found.begin(), found.end(), [&](const Catalog::Item* item) {
      return lowercase(item->scene.name).starts_with(lowercase(trimmed(filter_.search)));
    });
    if (!found.empty() && !filter_.search.empty()) {
      catalog.open(named != found.end() ? **named : *found.front());
      outcome = Outcome::closes;
    }
  }
  ImGui::SameLine(place.size().x - px(204));
  if (icon_button(icon::play, false, 30, "Tour")) outcome = Outcome::tours;
  tooltip("Tour", "Plays the scenes shown here one after another, without panels.");
  ImGui::SameLine(place.size().x - px(112));
  if (icon_button(icon::cross, false, 30, "Close") || (escape_pressed() && !renamed_))
    outcome = Outcome::closes;
  ImGui::PopStyleVar();

  ImGui::SetCursorPosY(px(58));
  if (chip("All", filter_.model == nullptr && !filter_.only_yours)) filter_ = {filter_.search};
  ImGui::SameLine();
  if (chip("Yours", filter_.only_yours)) filter_ = {filter_.search, nullptr, true};
  tooltip("Your saves, and the scenes that you have starred");
  for (const Model* model : all_models()) {
    same_line_if_room(model->info().title);
    if (chip(model->info().title, filter_.model == model)) filter_ = {filter_.search, model};
  }
  header_height_ = last_item().max.y + px(14) - place.min.y;
  ImGui::End();
  return outcome;
}

bool Gallery::is_starred(const Catalog::Item& item) const {
  return std::ranges::count(stars_, star_of(item)) > 0;
}

std::vector<Gallery::Section> Gallery::sections(const Catalog& catalog) const {
  const std::vector<const Catalog::Item*> found = matches(catalog);
  std::vector<Section> all;
  const auto add = [&](Section section, const auto& belongs) {
    std::ranges::copy_if(found, std::back_inserter(section.items),
                         [&](const Catalog::Item* item) { return belongs(*item); });
    const bool stays_empty = section.is_saves && (filter_.only_yours || !deleted_.empty());
    if (!section.items.empty() || stays_empty) all.push_back(std::move(section));
  };
  if (filter_ == Filter()) {
    Section& featured = all.emplace_back(Section{.title = "Featured", .is_featured = true});
    for (const char* key : featured_presets) {
      const auto item = std::ranges::find(catalog.items(), key, &Catalog::Item::key);
      if (item != catalog.items().end()) featured.items.push_back(&*item);
    }
  }
  if (filter_ == Filter() || filter_.only_yours)
    add({"Starred"}, [&](const Catalog::Item& item) { return is_starred(item); });
  add({.title = "Your saves", .is_saves = true},
      [](const Catalog::Item& item) { return !item.path.empty(); });
  if (filter_.only_yours) return all;
  for (const Model* model : all_models()) {
    add({model->info().title, model->info().summary}, [&](const Catalog::Item& item) {
      return item.path.empty() && item.scene.model->info().name == model->info().name;
    });
  }
  return all;
}

void Gallery::attempt(const std::function<void()>& change, Catalog& catalog) {
  problem_.clear();
  try {
    change();
  } catch (const std::exception& error) {
    problem_ = error.what();
  }
  catalog.refresh();
}

void Gallery::draw_heading(const Section& section, Catalog& catalog) {
  screen_title(section.title.c_str());
  if (!section.summary.empty()) paragraph(section.summary);
  if (!section.is_saves) return;
  ImGui::SameLine(0, px(16));
  if (icon_button(icon::open, false, 30, "Open the folder")) {
    attempt(
        [] {
          make_folder(user_presets_folder());
          if (SDL_OpenURL(user_presets_folder().string().c_str()) != 0)
            throw InputError("No file manager opened " + user_presets_folder().string());
        },
        catalog);
  }
  tooltip(user_presets_folder().string(), "What you delete here waits in its folder Deleted.");
  if (!deleted_.empty()) {
    ImGui::SameLine();
    const Deleted last = deleted_.back();
    if (icon_button(icon::reset, true, 30, "Undo deleting " + shortened(last.name, 40))) {
      deleted_.pop_back();
      attempt([&] { restore_save(last.place, last.original); }, catalog);
    }
  }
  if (!problem_.empty() && !renamed_) paragraph(problem_, color::caution);
  if (section.items.empty()) paragraph("Ctrl+S saves the scene that is running.");
}

void Gallery::tidy(CardAction action, const Catalog::Item& item, Catalog& catalog,
                   Settings& settings) {
  if (action == CardAction::star) {
    if (std::erase(stars_, star_of(item)) == 0) stars_.push_back(star_of(item));
    settings.set("starred", stars_);
  } else if (action == CardAction::rename) {
    renamed_ = item;
    new_name_ = item.scene.name;
    problem_.clear();
  } else {
    attempt(
        [&] {
          deleted_.push_back({item.scene.name, item.path, delete_save(item.path)});
        },
        catalog);
  }
}

bool Gallery::draw_section(const Section& section, Catalog& catalog, Settings& settings) {
  ImGui::PushID(section.title.c_str());
  draw_heading(section, catalog);
  const float room = ImGui::GetContentRegionAvail().x + px(card_gap);
  const int columns = columns_for(room, section.is_featured);
  const float width = std::max(1.0f, std::floor(room / static_cast<float>(columns)) - px(card_gap));
  bool opened = false;
  int column = 0;
  for (const Catalog::Item* item : section.items) {
    if (column++ % columns != 0) ImGui::SameLine(0, px(card_gap));
    const auto action = draw_card(catalog, *item, width, is_starred(*item), section.is_featured);
    if (action == CardAction::open) {
      catalog.open(*item);
      opened = true;
    } else if (action) {
      tidy(*action, *item, catalog, settings);
    }
  }
  ImGui::PopID();
  return opened;
}

void Gallery::draw_rename_dialog(Catalog& catalog, Settings& settings) {
  if (renamed_ && !ImGui::IsPopupOpen("rename")) ImGui::OpenPopup("rename");
  if (!begin_dialog("rename", "Rename this save", px(420))) return;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) focus_next_field();
  bool accepted =
      text_field("##name", new_name_, ImGui::GetContentRegionAvail().x,
                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (!problem_.empty()) paragraph(problem_, color::caution);
  bool canceled = false;
  accepted |= dialog_buttons("Rename", canceled);
  if (accepted && renamed_) {
    const Catalog::Item& item = *renamed_;
    attempt(
        [&] {
          const Path path = catalog.rename(item, std::string(trimmed(new_name_)));
          std::ranges::replace(stars_, star_of(item), Value(path.filename().string()));
          settings.set("starred", stars_);
        },
        catalog);
  }
  if (canceled || !renamed_ || (accepted && problem_.empty())) {
    renamed_.reset();
    problem_.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

Gallery::Outcome Gallery::draw(Catalog& catalog, Settings& settings, Autosave* autosave,
                               Rect place) {
  stars_ = settings["starred"].list();
  const float divide = std::min(place.max.y, place.min.y + std::max(px(100), header_height_));
  Outcome outcome = draw_header(catalog, {place.min, {place.max.x, divide}});
  if (drawn_filter_ != filter_) {
    drawn_filter_ = filter_;
    ImGui::SetNextWindowScroll({0, 0});
  }
  begin_bar("gallery", {{place.min.x, divide}, place.max}, {px(24), px(8)},
            ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (autosave != nullptr && filter_ == Filter() && draw_last_scenes(*autosave))
    outcome = Outcome::closes;
  const std::vector<Section> shown = sections(catalog);
  if (shown.empty()) paragraph("No scene has all of these words. Try fewer, or choose All above.");
  for (const Section& section : shown) {
    if (draw_section(section, catalog, settings)) outcome = Outcome::closes;
  }
  ImGui::End();
  draw_rename_dialog(catalog, settings);
  return outcome;
}

}  // namespace motes
