#pragma once

#include <optional>
#include <stdexcept>

#include "platform/child_process.hpp"
#include "platform/file_system.hpp"

namespace motes {

/// The ffmpeg program cannot be started.
class NoEncoder : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One run of the program ffmpeg.
class Ffmpeg {
 public:
  /// `what()` has the last lines that it printed.
  class Failure : public std::runtime_error {
   public:
    using std::runtime_error::runtime_error;
  };

  /// Throws NoEncoder, with the system's cause. It overwrites its output.
  Ffmpeg(const std::vector<std::string>& arguments, GiveUp give_up);

  /// The argument for a file. Its prefix keeps any name from being taken for an option or a
  /// protocol.
  static std::string file(const Path& path) { return "file:" + path.string(); }

  // These throw Failure, or ChildProcess::GivenUp.
  void write(std::span<const std::uint8_t> bytes);
  void wait();

 private:
  [[noreturn]] void fail() const;

  std::optional<ChildProcess> process_;
};

}  // namespace motes
