#pragma once

#include <csignal>
#include <iterator>
#include <set>
#include <sstream>
#include <thread>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

// Driving the real window, on the desktop that `on-desktop` starts.
namespace motes::test {

inline std::string output_of(const std::vector<std::string>& command) {
  const Outcome outcome = Process(command).wait();
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.out.substr(0, outcome.out.find_last_not_of('\n') + 1);
}

/// The mouse's places count from the corner of the window that has the focus.
inline void xdotool(const std::string& script) {
  std::istringstream words(script);
  std::vector<std::string> command{"timeout", "60", "xdotool"};
  for (std::string word; words >> word;) {
    command.push_back(word);
    if (word == "mousemove")
      command.insert(command.end(), {"--window", output_of({"xdotool", "getwindowfocus"})});
  }
  output_of(command);
}

template <class Condition>
bool eventually(const Condition& holds) {
  for (int tries = 0; tries < 600 && !holds(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return holds();
}

class OpenWindow {
 public:
  /// Without a home that outlives it, it has one of its own. It measures 1366 x 768, unless
  /// `size` is another, or empty for the program's own choice.
  explicit OpenWindow(const std::vector<std::string>& arguments,
                      const Scratch* lasting_home = nullptr, const std::string& size = "1366x768",
                      const std::vector<std::string>& environment = {})
      : home(lasting_home != nullptr ? *lasting_home : own_home_),
        process_(command(arguments, size, environment)),
        id_(output_of({"timeout", "60", "xdotool", "search", "--sync", "--all", "--onlyvisible",
                       "--pid", std::to_string(process_.id()), "--name", "^Motes$"})) {
    xdotool("windowfocus --sync " + id_);
    xdotool("mousemove 200 300 sleep 0.5");
  }

  /// For xdotool.
  const std::string& id() const { return id_; }
  Process& process() { return process_; }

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
  std::vector<std::string> command(const std::vector<std::string>& arguments,
                                   const std::string& size,
                                   const std::vector<std::string>& environment) const {
    std::vector<std::string> words{"env"};
    for (const char* kind : {"DATA", "CONFIG", "STATE", "CACHE"})
      words.push_back(std::string("--unset=XDG_") + kind + "_HOME");
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), {"HOME=" + home / "", "SDL_VIDEODRIVER=x11", MOTES_PROGRAM});
    if (!size.empty()) words.insert(words.end(), {"--size", size});
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  std::set<Path> seen_;
  Process process_;
  std::string id_;
};

inline std::uint64_t hash_in(const Value& summary) {
  return std::stoull(summary.at("hash").text(), nullptr, 16);
}

}  // namespace motes::test
