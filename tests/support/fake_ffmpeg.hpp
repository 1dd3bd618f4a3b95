#pragma once

#include <cstdlib>

#include "support/program.hpp"

namespace motes::test {

/// A shell script that stands in for ffmpeg. In it, `ffmpeg` is the real one.
class FakeFfmpeg {
 public:
  explicit FakeFfmpeg(const std::string& script) {
    const std::string start = "#!/bin/sh\nPATH=${PATH#*:}\n";
    std::filesystem::permissions(folder_.write("ffmpeg", start + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }

  /// One that takes a byte of its input and no more, and never ends.
  static FakeFfmpeg stuck() {
    return FakeFfmpeg("head -c 1 >/dev/null\ntouch \"$0.fed\"\nsleep 600");
  }
  bool was_fed() const { return std::filesystem::exists(folder_ / "ffmpeg.fed"); }

  /// For `env`.
  std::string path_setting() const {
    const char* path = std::getenv("PATH");
    return "PATH=" + folder_ / "" + ":" + (path != nullptr ? path : "");
  }

 private:
  Scratch folder_;
};

}  // namespace motes::test
