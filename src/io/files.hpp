#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/about.hpp"
#include "io/draft.hpp"

namespace motes {

using Path = std::filesystem::path;

/// Throws InputError if the file cannot be read or is longer than `most_bytes`.
std::string read_file(const Path& path, std::size_t most_bytes);
/// The same, with a limit that depends on how the file starts.
std::string read_file(const Path& path,
                      const std::function<std::size_t(std::string_view start)>& limit_for);

/// Throws InputError unless the bytes could be UTF-8 text.
void require_text(std::string_view bytes);

/// In lower case, with its dot.
std::string ending_of(const Path& path);

/// A file that is written beside its target and takes its place only on `commit`, so that a failure
/// never harms what was there. Pipes and devices are written directly.
class OutputFile {
 public:
  /// Throws InputError if nothing can be written there.
  explicit OutputFile(Path target);

  void write(std::string_view bytes);
  /// Where the content is until `commit`, for another program to write it.
  const Path& draft() const { return draft_ ? draft_->path() : name_; }
  void commit();

 private:
  [[noreturn]] void fail() const;

  Path name_;
  Path target_;
  std::optional<Draft> draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

void write_file(const Path& path, std::string_view bytes);

/// Throws InputError if `write_file` could not begin.
void check_writable(const Path& path);

/// `folder/stem.ending`, or with a number after the stem if that is taken.
Path unused_path(const Path& folder, const std::string& stem, const std::string& ending);

/// Renames a file that cannot be read, and returns its new path.
Path set_aside(const Path& path);

/// Users' text as a harmless file name: "My coral/2" becomes "my-coral-2".
std::string file_stem_for(std::string_view text);

}  // namespace motes
