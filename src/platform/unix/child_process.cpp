#include "platform/child_process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>
#include <utility>

#include "platform/file_system.hpp"
#include "platform/unix/descriptor.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace motes {
namespace {

#ifdef __APPLE__
constexpr short spawn_flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
constexpr short spawn_flags = POSIX_SPAWN_SETPGROUP;
#endif

/// How long a wait lasts before `give_up` is called.
constexpr int give_up_interval_ms = 250;
constexpr int exit_poll_interval_ms = 5;

pid_t spawn(const std::vector<std::string>& command, int input, int output) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i)
    arguments[i] = const_cast<char*>(command[i].c_str());

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  // In a process group of its own, the child does not receive the Ctrl+C that is meant for Motes.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, spawn_flags);

  pid_t id = 0;
  const int error =
      posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_system_error(error);
  return id;
}

void throw_if_given_up(const GiveUp& give_up) {
  if (give_up && give_up()) throw ChildProcess::GivenUp();
}

}  // namespace

struct ChildProcess::Handles {
  /// A file and not a pipe, so that the child never waits for anyone to read it.
  File output{std::tmpfile(), std::fclose};
  Descriptor input;
  pid_t id = 0;  ///< 0 once the child has exited.
  bool succeeded = false;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command, GiveUp give_up)
    : give_up_(std::move(give_up)), handles_(std::make_unique<Handles>()) {
  if (!handles_->output) throw_system_error();
  // A socket and not a pipe, since writing to a closed socket need not raise SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | close_on_exec, 0, ends.data()) != 0) throw_system_error();
  handles_->input.reset(ends[0]);
  const Descriptor childs_end(ends[1]);
  handles_->id = spawn(command, childs_end.get(), fileno(handles_->output.get()));
}

ChildProcess::~ChildProcess() {
  if (handles_->id == 0) return;
  // The whole group, since the child may be a script that starts the real program.
  kill(-handles_->id, SIGKILL);
  while (waitpid(handles_->id, nullptr, 0) < 0 && errno == EINTR) continue;
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
  const int input = handles_->input.get();
  while (!bytes.empty()) {
    const ssize_t sent = send(input, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(sent));
      continue;
    }
    if (errno != EAGAIN && errno != EINTR) return false;
    pollfd writable{.fd = input, .events = POLLOUT, .revents = 0};
    if (poll(&writable, 1, give_up_interval_ms) == 0) throw_if_given_up(give_up_);
  }
  return true;
}

bool ChildProcess::wait() {
  if (handles_->id == 0) return handles_->succeeded;
  handles_->input.reset();
  int status = 0;
  int waited_ms = 0;
  while (waitpid(handles_->id, &status, WNOHANG) == 0) {
    if (waited_ms >= give_up_interval_ms) throw_if_given_up(give_up_);
    std::this_thread::sleep_for(std::chrono::milliseconds(exit_poll_interval_ms));
    waited_ms += exit_poll_interval_ms;
  }
  handles_->id = 0;
  handles_->succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  return handles_->succeeded;
}

std::string ChildProcess::output_tail(std::size_t max_bytes) const {
  const int output = fileno(handles_->output.get());
  struct stat file = {};
  if (fstat(output, &file) != 0) return "";
  std::string tail(std::min(static_cast<std::size_t>(file.st_size), max_bytes), '\0');
  const ssize_t count = pread(output, tail.data(), tail.size(), file.st_size - std::ssize(tail));
  tail.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return tail;
}

std::string how_to_install(const std::string& /*program*/) { return "Install it"; }

}  // namespace motes
