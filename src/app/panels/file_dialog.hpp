#pragma once

#include <optional>
#include <string>
#include <tuple>

#include <vector>

#include "io/files.hpp"

namespace motes {

/// Chooses a file to open or to save. A whole path may be typed as the name.
class FileDialog {
 public:
  enum class Purpose { open, save, save_rule, palette, shape, sound };

  struct Choice {
    Purpose purpose;
    Path path;
    std::string name;  ///< As typed, without folders or ending.
  };

  /// Lists the files with these endings. A name that is saved without one gets the first.
  void show(Purpose purpose, std::vector<std::string> endings, std::string name);
  void hide() { shown_ = false; }
  bool shown() const { return shown_; }

  /// Returns the choice once it is made, and overwriting is agreed to.
  std::optional<Choice> draw();

 private:
  struct Entry {
    bool is_file;
    std::string name;

    bool operator<(const Entry& other) const {
      return std::tie(is_file, name) < std::tie(other.is_file, other.name);
    }
  };

  void enter(const Path& folder);
  void draw_places();
  bool draw_entries();
  bool has_ending(const Path& path) const;
  void choose_kind();
  std::optional<Choice> draw_chooser();
  std::optional<Choice> draw_question(const Choice& choice);
  std::optional<Choice> accept();

  Purpose purpose_ = Purpose::open;
  bool shown_ = false;
  bool focus_name_ = false;
  std::vector<std::string> endings_;
  Path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  std::optional<Choice> unconfirmed_;
};

}  // namespace motes
