#include <algorithm>
#include <cstdlib>

#include "io/folders.hpp"
#include "io/png.hpp"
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

TEST_CASE("Writing into a folder clears the drafts of dead processes, and only those") {
  const Scratch folder;
  OutputFile living(folder / "living.txt");
  living.write("whole");
  // A draft of this computer's that nobody holds is what a killed process leaves.
  const std::string name = living.draft().filename().string();
  const Path abandoned = folder.write(name.substr(0, name.rfind('-')) + "-0.part", "half");
  const Path recent_foreign = folder.write(".motes-0123abcd.part", "half");
  const Path old_foreign = folder.write(".motes-4567abcd.part", "half");
  const Path download = folder.write("film.part", "not ours");
  for (const Path& path : {old_foreign, download})
    last_write_time(path, last_write_time(path) - std::chrono::days(8));

  CHECK(run_motes({"convert", "lar", folder / "new.json"}).status == 0);
  CHECK_FALSE(exists(abandoned));
  CHECK_FALSE(exists(old_foreign));
  CHECK(exists(recent_foreign));
  CHECK(exists(download));
  living.commit();
  CHECK(folder.read("living.txt") == "whole");
}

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

TEST_CASE("A picture's preset is found behind its pixels too") {
  const Scratch folder;
  write_png(folder / "a.png", Image({4, 4}), {"the preset", "the snapshot"});
  std::string bytes = folder.read("a.png");
  const auto start_of = [&](const char* type) {
    return bytes.begin() + static_cast<std::ptrdiff_t>(bytes.find(type)) - 4;
  };
  std::rotate(start_of("iTXt"), start_of("IDAT"), start_of("IEND"));
  REQUIRE(bytes.find("IDAT") < bytes.find("iTXt"));
  CHECK(read_png_payload(bytes).preset == "the preset");
  CHECK(read_png_payload(bytes).snapshot == "the snapshot");
  CHECK_THROWS_WITH(read_png_payload(bytes.substr(0, bytes.size() - 12)), mentions("cut short"));
}

TEST_CASE("A preset that Pillow would refuse to unpack is stored as it is") {
  const Scratch folder;
  for (const std::size_t size : {1'000'000U, 1'100'000U}) {
    const std::string preset(size, 'a');
    write_png(folder / "a.png", Image({4, 4}), {preset});
    const std::string bytes = folder.read("a.png");
    CHECK((bytes.size() > size) == (size > 1'048'576));
    CHECK(read_png_payload(bytes).preset.size() == size);
  }
}

}  // namespace motes::test
