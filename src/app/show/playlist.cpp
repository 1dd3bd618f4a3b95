#include "app/show/playlist.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/featured.hpp"
#include "io/folders.hpp"

namespace motes {
namespace {

std::vector<std::string> scenes_in(const Path& folder) {
  const std::vector<std::string> endings = readable_endings();
  std::vector<std::string> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const Path& path = entry->path();
    if (entry->is_regular_file(error) && !path.filename().string().starts_with('.') &&
        std::ranges::count(endings, ending_of(path)) > 0)
      files.push_back(path.string());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

Playlist::Playlist(std::vector<std::string> names) : names_(std::move(names)) {
  if (names_.empty()) names_.assign(featured_presets.begin(), featured_presets.end());
}

std::optional<std::string> Playlist::next() {
  if (next_ == round_.size()) {
    round_.clear();
    next_ = 0;
    for (const std::string& name : names_) {
      std::error_code ignored;
      if (is_built_in(name) || !std::filesystem::is_directory(name, ignored)) {
        round_.push_back(name);
      } else {
        std::ranges::move(scenes_in(name), std::back_inserter(round_));
      }
    }
  }
  if (round_.empty()) return std::nullopt;
  return round_[next_++];
}

std::optional<std::string> Playlist::find(const std::string& name) const {
  if (is_built_in(name)) return name;
  for (const std::vector<std::string>& files : {round_, scenes_in(user_presets_folder())}) {
    const auto found = std::ranges::find(files, lowercase(name), [](const std::string& file) {
      return lowercase(Path(file).stem().string());
    });
    if (found != files.end()) return *found;
  }
  return std::nullopt;
}

}  // namespace motes
