#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/about.hpp"
#include "platform/draft.hpp"

namespace motes {

/// Throws InputError if the file cannot be read or is longer than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);
/// The same, with a limit that depends on how the file starts.
std::string read_file(const Path& path,
                      const std::function<std::size_t(std::string_view start)>& limit_for);

/// Throws InputError unless the bytes could be UTF-8 text.
void require_text(std::string_view bytes);

/// The file name's extension, in lower case and with its dot.
std::string ending_of(const Path& path);

/// Writes to a temporary file that replaces the target only on `commit`, so that a failure leaves
/// the old file as it was. Pipes and devices are written directly.
class OutputFile {
 public:
  /// Throws InputError if nothing can be written there.
  explicit OutputFile(Path target);

  void write(std::string_view bytes);
  /// Where the content is until `commit`, for another program to write it.
  const Path& draft() const { return draft_ ? draft_->path() : name_; }
  void commit();

 private:
  std::FILE* stream();
  std::string failure_message(std::error_code cause) const;
  [[noreturn]] void throw_last_error() const;

  Path name_;    ///< As the user gave it.
  Path target_;  ///< What the draft will replace.
  std::optional<Draft> draft_;
  File file_{nullptr, std::fclose};
};

void write_file(const Path& path, std::string_view bytes);

/// Throws InputError if the file could not be opened for writing. Changes nothing.
void check_writable(const Path& path);

/// `folder/stem.ending`, or with a number after the stem if that is taken.
Path unused_path(const Path& folder, const std::string& stem, const std::string& ending);

/// Renames an unreadable file to NAME-damaged, so that it is not overwritten. Returns its path.
Path set_aside(const Path& path);

/// Any text as a safe file name: "My coral/2" becomes "my-coral-2".
std::string file_stem_for(std::string_view text);

}  // namespace motes
