#include "cli/console.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <stdexcept>

#include "platform/terminal.hpp"

namespace motes {
namespace {

/// It may be gone, and then there is nobody to tell.
void to_standard_error(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

void print(std::string_view text) {
  if (!has_standard_output()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("standard output cannot be written");
  }
}

void complain(std::string_view message) { to_standard_error(fmt::format("motes: {}\n", message)); }

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) complain("warning: " + warning);
}

Progress::Progress(std::uint64_t total)
    : total_(total), on_terminal_(standard_error_is_terminal()) {}

Progress::~Progress() {
  if (shown_ != began_) to_standard_error("\r\033[K");
}

void Progress::update(std::uint64_t done) {
  constexpr std::size_t width = 30;
  if (!on_terminal_ || done == 0 || Clock::now() - shown_ < std::chrono::milliseconds(200)) return;
  shown_ = Clock::now();
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  const auto left =
      static_cast<long>(std::chrono::duration<double>(shown_ - began_).count() * (1 / share - 1));
  to_standard_error(fmt::format("\r[{:<{}}] {} of {}, {}:{:02} left\033[K",
                                std::string(static_cast<std::size_t>(share * width), '#'), width,
                                done, total_, left / 60, left % 60));
}

}  // namespace motes
