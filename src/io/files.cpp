#include "io/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>

#include "core/memory.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void throw_unreadable() {
  throw InputError("cannot be read: " + lowercase(last_error().message()));
}

}  // namespace

std::string read_file(const Path& path, std::size_t max_bytes) {
  return read_file(path, [&](std::string_view) { return max_bytes; });
}

std::string read_file(const Path& path,
                      const std::function<std::size_t(std::string_view)>& limit_for) {
  const File file = open_file(path, FileMode::read);
  if (!file) throw_unreadable();
  std::error_code ignored;
  // A pipe's size shows only as it is read.
  const std::size_t known_size =
      fs::is_regular_file(path, ignored) ? fs::file_size(path, ignored) : 0;
  const std::size_t memory_limit = available_memory() / 3;
  std::string bytes;
  std::array<char, 1U << 16U> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    bytes.append(buffer.data(), count);
    const std::size_t size = std::max(known_size, bytes.size());
    if (const std::size_t max_bytes = limit_for(bytes); size > max_bytes)
      throw InputError(fmt::format("is larger than the limit of {} MiB", max_bytes >> 20U));
    if (size > memory_limit) throw InputError("is too large for the available memory");
    if (known_size > bytes.capacity()) bytes.reserve(known_size);
  }
  if (std::ferror(file.get()) != 0) throw_unreadable();
  return bytes;
}

void require_text(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw InputError("is binary or UTF-16; save it as UTF-8 text");
  }
}

std::string ending_of(const Path& path) { return lowercase(path.extension().string()); }

OutputFile::OutputFile(Path target) : name_(std::move(target)) {
  std::error_code error;
  if (fs::is_directory(name_, error) || !name_.has_filename()) {
    throw InputError(name_.string() + ": cannot be written: it is a folder");
  }
  if (std::FILE* standard = standard_stream_at(name_)) {
    // Replacing the file would take it away from under the shell's redirection.
    file_ = {standard, std::fflush};
  } else if (is_pipe_or_device(name_)) {
    file_ = open_file(name_, FileMode::overwrite);
  } else if (const auto problem = file_name_problem(name_.filename().string())) {
    throw InputError(name_.string() + ": cannot be written: " + *problem);
  } else if (!fs::exists(name_, error) || is_writable(name_)) {
    // Through a symbolic link, the file that it points to is replaced, and not the link.
    target_ = fs::is_symlink(name_, error) ? fs::weakly_canonical(name_, error) : name_;
    try {
      draft_.emplace(target_.parent_path());
    } catch (const std::system_error& failure) {
      throw InputError(failure_message(failure.code()));
    }
  }
  if (!file_ && !draft_) throw InputError(failure_message(last_error()));
}

std::string OutputFile::failure_message(std::error_code cause) const {
  return name_.string() + ": cannot be written: " + lowercase(cause.message());
}

void OutputFile::throw_last_error() const {
  throw std::runtime_error(failure_message(last_error()));
}

// The draft is opened late, since libzip replaces it, which Windows forbids while it is open.
std::FILE* OutputFile::stream() {
  if (!file_) file_ = open_file(draft(), FileMode::append);
  if (!file_) throw_last_error();
  return file_.get();
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) throw_last_error();
}

void OutputFile::commit() {
  std::FILE* file = stream();
  std::error_code error;
  if (const auto old = fs::status(target_, error); fs::exists(old)) {
    fs::permissions(draft(), old.permissions(), error);
    // Otherwise a power cut could leave an empty file in place of the old one.
    if (!flush_to_disk(file)) throw_last_error();
  }
  // Closing writes the rest of the buffer, and so can fail too.
  const auto close = file_.get_deleter();
  if (close(file_.release()) != 0) throw_last_error();
  if (!draft_) return;
  try {
    draft_->replace(target_);
  } catch (const std::system_error& failure) {
    throw std::runtime_error(failure_message(failure.code()));
  }
  draft_.reset();
}

void write_file(const Path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void check_writable(const Path& path) {
  if (!is_pipe_or_device(path)) const OutputFile trial(path);
}

Path unused_path(const Path& folder, const std::string& stem, const std::string& ending) {
  Path path = folder / (stem + ending);
  for (int number = 2; fs::exists(path); ++number) {
    path = folder / fmt::format("{}-{}{}", stem, number, ending);
  }
  return path;
}

Path set_aside(const Path& path) {
  const Path aside =
      unused_path(path.parent_path(), path.stem().string() + "-damaged", path.extension().string());
  std::error_code error;
  fs::rename(path, aside, error);
  return error ? path : aside;
}

std::string file_stem_for(std::string_view text) {
  constexpr std::size_t max_stem_bytes = 80;
  std::string stem;
  for (const char letter : lowercase(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues_character = (byte >> 6U) == 2;
    if (stem.size() >= max_stem_bytes && !continues_character) break;
    if (byte > 127 || std::isalnum(byte) != 0) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "motes" : stem;
}

}  // namespace motes
