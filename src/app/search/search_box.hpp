#pragma once

#include "app/search/search_entry.hpp"

namespace motes {

/// A field over the window with a list of what matches it.
class SearchBox {
 public:
  void show(std::vector<SearchEntry> entries);
  bool shown() const { return shown_; }
  /// Closes once the user has chosen an entry, and calls that.
  void draw();

 private:
  /// Returns whether one was clicked, which is then the selected one.
  bool draw_matches();

  bool shown_ = false;
  std::vector<SearchEntry> entries_;
  std::string query_;
  std::vector<std::size_t> matches_;
  int selected_ = 0;     ///< Among the matches.
  int first_shown_ = 0;  ///< Likewise.
};

}  // namespace motes
