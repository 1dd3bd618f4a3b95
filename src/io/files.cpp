#include "io/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>

#include "core/memory.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return lowercase(std::generic_category().message(errno)); }

bool is_stream(const Path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Null unless the shell has sent one of them to this file, which a rename would then take away.
std::FILE* standard_stream_at(const Path& path) {
  std::error_code ignored;
  if (fs::equivalent(path, "/dev/stdout", ignored)) return stdout;
  return fs::equivalent(path, "/dev/stderr", ignored) ? stderr : nullptr;
}

}  // namespace

std::string read_file(const Path& path, std::size_t most_bytes) {
  return read_file(path, [&](std::string_view) { return most_bytes; });
}

std::string read_file(const Path& path,
                      const std::function<std::size_t(std::string_view)>& limit_for) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(path.string().c_str(), "rb"), std::fclose);
  if (!file) throw InputError("cannot be read: " + last_error());
  std::error_code no_size;
  const std::size_t size = fs::is_regular_file(path, no_size) ? fs::file_size(path, no_size) : 0;
  const std::size_t room = available_memory() / 3;
  std::string bytes;
  std::array<char, 1U << 16U> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get())) {
    bytes.append(piece.data(), count);
    if (const std::size_t most = limit_for(bytes); std::max(size, bytes.size()) > most)
      throw InputError(fmt::format("is larger than the limit of {} MiB", most >> 20U));
    if (std::max(size, bytes.size()) > room)
      throw InputError("is too large for the memory that there is");
    if (size > bytes.capacity()) bytes.reserve(size);
  }
  if (std::ferror(file.get()) != 0) throw InputError("cannot be read: " + last_error());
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
  if (std::FILE* stream = standard_stream_at(name_)) {
    file_ = {stream, std::fflush};
  } else if (is_stream(name_)) {
    file_.reset(std::fopen(name_.string().c_str(), "wb"));
  } else if (!fs::exists(name_, error) || access(name_.string().c_str(), W_OK) == 0) {
    // Through a symbolic link, the file that it points to is replaced, and not the link.
    target_ = fs::is_symlink(name_, error) ? fs::weakly_canonical(name_, error) : name_;
    try {
      file_.reset(std::fopen(draft_.emplace(target_.parent_path()).path().c_str(), "wb"));
    } catch (const std::system_error& failure) {
      throw InputError(name_.string() +
                       ": cannot be written: " + lowercase(failure.code().message()));
    }
  }
  if (!file_) throw InputError(name_.string() + ": cannot be written: " + last_error());
}

void OutputFile::fail() const {
  throw std::runtime_error(name_.string() + ": cannot be written: " + last_error());
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::commit() {
  std::error_code error;
  if (const auto old = fs::status(target_, error); fs::exists(old)) {
    fs::permissions(draft(), old.permissions(), error);
    // After a power cut, the old file must not have made way for an empty one.
    if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0) fail();
  }
  if (file_.get_deleter()(file_.release()) != 0) fail();
  if (!draft_) return;
  if (std::rename(draft().string().c_str(), target_.string().c_str()) != 0) fail();
  draft_.reset();
}

void write_file(const Path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void check_writable(const Path& path) {
  if (!is_stream(path)) const OutputFile trial(path);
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
  std::filesystem::rename(path, aside, error);
  return error ? path : aside;
}

std::string file_stem_for(std::string_view text) {
  std::string stem;
  for (const char letter : lowercase(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues_character = (byte >> 6U) == 2;
    if (stem.size() >= 80 && !continues_character) break;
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
