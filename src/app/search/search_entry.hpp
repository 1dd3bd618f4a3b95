#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace motes {

/// Something that the search can find, such as an action, a parameter or a scene.
struct SearchEntry {
  std::string title;
  std::string note{};      ///< Shown beside the title: its shortcut, or where it is.
  std::string keywords{};  ///< Other names for it, which are not shown.
  std::string help{};
  std::function<void()> choose{};
};

/// The indices of the entries in which every word of the query begins some word, best first. A
/// match in the title beats one in the keywords or the note, and that beats one in the help. Equal
/// matches keep their order.
std::vector<std::size_t> best_matches(std::span<const SearchEntry> entries,
                                      const std::string& query);

}  // namespace motes
