#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "core/image.hpp"
#include "io/files.hpp"
#include "motes/value.hpp"

/// Running real programs, as a user would.
namespace motes::test {

/// A folder that is removed with all in it.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string operator/(const std::string& name) const { return (path_ / name).string(); }
  /// Returns the new file's path.
  std::string write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;

 private:
  Path path_;
};

std::size_t files_in(const Scratch& folder);

struct Outcome {
  int status = 0;
  std::string out;
  std::string errors;

  Value summary() const;
};

/// A running program, which is killed if nobody waits for it.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  void signal(int number) const;
  Outcome wait();

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

/// Runs the built program with no display.
Outcome run_motes(const std::vector<std::string>& arguments);

Image read_png(const std::string& path);
/// The share of pixels that are not dark.
double lit_share(const Image& image);
/// "WIDTH,HEIGHT,FRAMES", as ffprobe finds by decoding it.
std::string video_facts(const std::string& path);

/// As summaries write it.
std::string hex_hash(std::uint64_t hash);

}  // namespace motes::test
