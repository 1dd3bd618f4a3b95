#pragma once

#include <csignal>
#include <iterator>
#include <set>
#include <sstream>
#include <thread>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

// Driving the real window, which fills the 1366 x 768 screen of the X server that CTest starts.
namespace motes::test {

inline void xdotool(const std::string& script) {
  std::istringstream words(script);
  std::vector<std::string> command{"timeout", "60", "xdotool"};
  command.insert(command.end(), std::istream_iterator<std::string>(words), {});
  REQUIRE(Process(command).wait().status == 0);
}

template <class Condition>
bool eventually(const Condition& holds) {
  for (int tries = 0; tries < 600 && !holds(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return holds();
}

class OpenWindow {
 public:
  /// Without a home that outlives it, it has one of its own.
  explicit OpenWindow(const std::vector<std::string>& arguments,
                      const Scratch* lasting_home = nullptr)
      : home(lasting_home != nullptr ? *lasting_home : own_home_), process_(command(arguments)) {
    xdotool("search --sync --onlyvisible --name ^Motes$ mousemove 700 600 sleep 0.5");
  }

  /// Presses keys that put a file with this ending into the output folder, and waits for it.
  std::string capture(const std::string& script, const std::string& ending) {
    const Path folder = home / "Pictures/Motes";
    Path found;
    xdotool(script);
    REQUIRE(eventually([&] {
      std::error_code absent;
      for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
        if (file.path().extension() == ending && seen_.insert(file.path()).second)
          found = file.path();
      }
      return !found.empty();
    }));
    return found;
  }

  /// Input is handled in order, so all before the screenshot is done too.
  Image screenshot() { return read_png(capture("key F12", ".png")); }
  World world() { return read_document(capture("key F12", ".png")).moment->world; }

  Value close() {
    screenshot();
    process_.signal(SIGTERM);
    return process_.wait().summary();
  }

  Value wait() { return process_.wait().summary(); }

 private:
  Scratch own_home_;

 public:
  const Scratch& home;

 private:
  std::vector<std::string> command(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{"env",
                                   "-u",
                                   "XDG_DATA_HOME",
                                   "-u",
                                   "XDG_CONFIG_HOME",
                                   "-u",
                                   "XDG_STATE_HOME",
                                   "-u",
                                   "XDG_CACHE_HOME",
                                   "HOME=" + home / "",
                                   "SDL_VIDEODRIVER=x11",
                                   MOTES_PROGRAM,
                                   "--size",
                                   "1366x768"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  std::set<Path> seen_;
  Process process_;
};

inline std::uint64_t hash_in(const Value& summary) {
  return std::stoull(summary.at("hash").text(), nullptr, 16);
}

}  // namespace motes::test
