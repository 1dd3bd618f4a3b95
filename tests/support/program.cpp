#include "support/program.hpp"

#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iomanip>
#include <sstream>

#include "io/json.hpp"
#include "support/catch.hpp"

namespace motes::test {

Scratch::Scratch() {
  std::string pattern = (std::filesystem::temp_directory_path() / "motes test XXXXXX").string();
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
  write_file(path_ / name, content);
  return *this / name;
}

std::string Scratch::read(const std::string& name) const {
  return read_file(path_ / name, 1U << 30U);
}

std::size_t files_in(const Scratch& folder) {
  return static_cast<std::size_t>(
      std::distance(std::filesystem::directory_iterator(folder / ""), {}));
}

Value Outcome::summary() const {
  INFO(errors);
  REQUIRE(status == 0);
  REQUIRE(std::count(out.begin(), out.end(), '\n') == 1);
  return parse_json(out);
}

Process::Process(const std::vector<std::string>& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_ / "out").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_ / "errors").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  const int failure = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  REQUIRE(failure == 0);
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const { kill(id_, number); }

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.read("out"),
          streams_.read("errors")};
}

Outcome run_motes(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{
      "env", "-u", "DISPLAY", "-u", "SDL_VIDEODRIVER", "WAYLAND_DISPLAY=none", MOTES_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process(command).wait();
}

Image read_png(const std::string& path) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_file(&header, path.c_str()) != 0);
  header.format = PNG_FORMAT_RGBA;
  Image image({static_cast<int>(header.width), static_cast<int>(header.height)});
  REQUIRE(png_image_finish_read(&header, nullptr, image.rgba.data(), -4 * image.size.width,
                                nullptr) != 0);
  return image;
}

double lit_share(const Image& image) {
  double lit = 0;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    if (std::max({image.rgba[i], image.rgba[i + 1], image.rgba[i + 2]}) > 60) ++lit;
  }
  return lit / static_cast<double>(image.size.area());
}

std::string video_facts(const std::string& path) {
  const std::string line =
      Process({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
               "stream=width,height,nb_read_frames", "-of", "csv=p=0", "file:" + path})
          .wait()
          .out;
  return line.substr(0, line.find('\n'));
}

std::string hex_hash(std::uint64_t hash) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << hash;
  return text.str();
}

}  // namespace motes::test
