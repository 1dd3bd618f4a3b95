#include "models/rule/notes.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace motes::rule {
namespace {

/// What a preset allows of tags and of pins, and of the length of each.
constexpr std::size_t max_lesson_items = 100;

std::vector<std::string_view> trimmed_parts(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(trimmed(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return parts;
}

/// As in Markdown, lines are joined up to the next blank one, heading or bullet. A heading keeps
/// one `#`, which is how notes write it.
std::vector<std::string> closing_paragraphs(std::string_view text) {
  const std::vector<std::string_view> lines = trimmed_parts(text, '\n');
  const auto is_code = [](std::string_view line) { return !line.empty() && line.front() != '#'; };
  const auto is_heading = [](std::string_view line) { return line.starts_with("## "); };
  const auto after_code = std::find_if(lines.rbegin(), lines.rend(), is_code).base();
  std::vector<std::string> paragraphs;
  bool goes_on = false;
  for (auto line = std::find_if(after_code, lines.end(), is_heading); line != lines.end(); ++line) {
    const std::string_view words = trimmed(line->substr(line->empty() ? 0 : 1));
    if (!words.empty() && goes_on && !is_heading(*line) && !words.starts_with("- ")) {
      paragraphs.back().append(" ").append(words);
    } else if (!words.empty()) {
      paragraphs.emplace_back(words);
    }
    goes_on = !words.empty() && !is_heading(*line);
  }
  return paragraphs;
}

}  // namespace

void read_notes(std::string_view text, ModelInfo& info) {
  std::vector<std::string> notes;
  std::vector<std::string>* list = nullptr;
  for (const std::string& paragraph : closing_paragraphs(text)) {
    if (paragraph.starts_with("# ")) {
      const std::string heading = lowercase(paragraph);
      list = heading == "# tags" ? &info.tags : (heading == "# pinned" ? &info.pinned : nullptr);
      if (list != nullptr) continue;
    }
    if (list == nullptr) {
      notes.push_back(paragraph);
      continue;
    }
    for (const std::string_view item : trimmed_parts(paragraph, ',')) {
      const bool fits = item.size() <= max_lesson_items && list->size() < max_lesson_items;
      if (!item.empty() && fits && std::ranges::count(*list, item) == 0) list->emplace_back(item);
    }
  }
  info.notes = joined(notes, "\n");
  // A comment is never an error, so a key that the text no longer has is left out.
  std::erase_if(info.pinned, [&](const std::string& key) {
    return std::ranges::count(info.params, key, &Param::key) == 0;
  });
}

}  // namespace motes::rule
