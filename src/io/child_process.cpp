#include "io/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "core/text.hpp"

namespace motes {
namespace {

/// How long a wait lasts before `give_up` is asked.
constexpr int patience_ms = 250;
constexpr int exit_poll_ms = 5;

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, GiveUp give_up)
    : give_up_(std::move(give_up)) {
  // A socket and not a pipe, since writing to one that is closed need not raise a signal.
  std::array<int, 2> ends{};
  if (!output_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, fileno(output_.get()), stream);
  // In a group of its own, it is spared the Ctrl+C that asks us to finish.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
  const int failure = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  input_ = ends[0];
  if (failure == 0) return;
  close(input_);
  throw std::system_error(failure, std::generic_category());
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);  // Its whole group, since it may be a script that starts the real program.
  if (input_ >= 0) close(input_);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void ChildProcess::check_patience() const {
  if (give_up_ && give_up_()) throw GivenUp();
}

bool ChildProcess::feed(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(sent));
      continue;
    }
    if (errno != EAGAIN && errno != EINTR) return false;
    pollfd room{.fd = input_, .events = POLLOUT, .revents = 0};
    if (poll(&room, 1, patience_ms) == 0) check_patience();
  }
  return true;
}

bool ChildProcess::wait() {
  if (id_ == 0) return false;
  close(std::exchange(input_, -1));
  int status = 0;
  for (int waited_ms = 0; waitpid(id_, &status, WNOHANG) == 0; waited_ms += exit_poll_ms) {
    if (waited_ms >= patience_ms) check_patience();
    std::this_thread::sleep_for(std::chrono::milliseconds(exit_poll_ms));
  }
  id_ = 0;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

std::string ChildProcess::last_words() const {
  constexpr std::size_t max_lines = 3;
  std::vector<std::string> lines;
  std::rewind(output_.get());
  for (std::array<char, 300> line{};
       std::fgets(line.data(), line.size(), output_.get()) != nullptr;) {
    if (const std::string_view words = trimmed(line.data()); !words.empty())
      lines.emplace_back(words);
    if (lines.size() > max_lines) lines.erase(lines.begin());
  }
  return joined(lines, "; ");
}

}  // namespace motes
