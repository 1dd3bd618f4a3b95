#include <cstdlib>

#include "io/folders.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {
namespace {

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ~ScopedVariable() {
    if (old_) {
      setenv(name_, old_->c_str(), 1);
    } else {
      unsetenv(name_);
    }
  }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace

TEST_CASE("The user's folders follow the XDG specifications") {
  const Scratch config;
  const ScopedVariable home("HOME", "/home/ada");
  const ScopedVariable settings("XDG_CONFIG_HOME", config / "");
  const ScopedVariable state("XDG_STATE_HOME", "relative/state");
  const ScopedVariable cache("XDG_CACHE_HOME", "/fast");
  CHECK(state_folder() == "/home/ada/.local/state/motes");
  CHECK(thumbnails_folder() == "/fast/motes");

  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(XDG_PICTURES_DIR="$HOME")", "/home/ada/Motes"},
      {R"(XDG_PICTURES_DIR="$HOME/")", "/home/ada/Motes"},
      {R"(  XDG_PICTURES_DIR = "$HOME/My Bilder" # not "this")", "/home/ada/My Bilder/Motes"},
      {R"(XDG_PICTURES_DIR="/media/\$5 \"art\"")", R"(/media/$5 "art"/Motes)"},
      {"XDG_PICTURES_DIR=\"/first\"\nXDG_PICTURES_DIR=\"/last\"", "/last/Motes"},
      {R"(XDG_PICTURES_DIR="$HOMEWORK/a")", "/home/ada/Pictures/Motes"},
      {R"(XDG_PICTURES_DIR="Bilder")", "/home/ada/Pictures/Motes"},
      {R"(#XDG_PICTURES_DIR="/old")", "/home/ada/Pictures/Motes"}};
  for (const auto& [lines, expected] : cases) {
    config.write("user-dirs.dirs", lines);
    CHECK(default_output_folder() == expected);
  }
}

}  // namespace motes::test
