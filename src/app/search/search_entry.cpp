#include "app/search/search_entry.hpp"

#include <algorithm>
#include <optional>
#include <sstream>

#include "core/text.hpp"

namespace motes {
namespace {

/// In lower case, with a space before each word and none of the marks that join words in a key.
std::string spaced_words(const std::string& text) {
  std::string words = " " + lowercase(text);
  std::ranges::replace_if(
      words,
      [](char each) { return std::string_view("._-/+,:;()").find(each) != std::string::npos; },
      ' ');
  return words;
}

/// Lower is better, and nothing means that it does not match.
std::optional<int> rank_of(const SearchEntry& entry, const std::string& query) {
  const std::string title = spaced_words(entry.title);
  if (title == query) return 0;
  if (title.starts_with(query)) return 1;

  const std::string names = spaced_words(entry.keywords + " " + entry.note) + " ";
  const std::string help = spaced_words(entry.help) + " ";
  int rank = 2;
  std::istringstream words(query);
  for (std::string word; words >> word;) {
    // "figure 1" is not "figure 17".
    const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
    const std::string wanted = " " + word + (is_number ? " " : "");
    if ((title + " ").find(wanted) != std::string::npos) continue;
    if (names.find(wanted) != std::string::npos) {
      rank = std::max(rank, 3);
    } else if (help.find(wanted) != std::string::npos) {
      rank = 4;
    } else {
      return std::nullopt;
    }
  }
  return rank;
}

}  // namespace

std::vector<std::size_t> best_matches(std::span<const SearchEntry> entries,
                                      const std::string& query) {
  const std::string wanted = " " + std::string(trimmed(spaced_words(query)));
  std::vector<std::pair<int, std::size_t>> ranked;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (const auto rank = rank_of(entries[i], wanted)) ranked.emplace_back(*rank, i);
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> found;
  found.reserve(ranked.size());
  for (const auto& [rank, index] : ranked) found.push_back(index);
  return found;
}

}  // namespace motes
