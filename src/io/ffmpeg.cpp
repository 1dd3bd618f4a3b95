#include "io/ffmpeg.hpp"

#include <sstream>
#include <system_error>

#include "core/characters.hpp"
#include "core/text.hpp"

namespace motes {

Ffmpeg::Ffmpeg(const std::vector<std::string>& arguments, GiveUp give_up) {
  std::vector<std::string> command{"ffmpeg", "-v", "error", "-y"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  try {
    process_.emplace(command, std::move(give_up));
  } catch (const std::system_error& error) {
    throw NoEncoder(lowercase(error.code().message()));
  }
}

void Ffmpeg::write(std::span<const std::uint8_t> bytes) {
  if (process_.value().write(bytes)) return;
  process_.value().wait();  // So that its error message is complete.
  fail();
}

void Ffmpeg::wait() {
  // Its exit status decides. What it prints may be harmless.
  if (!process_.value().wait()) fail();
}

void Ffmpeg::fail() const {
  constexpr std::size_t max_lines = 3;
  constexpr std::size_t max_bytes = 1000;
  std::vector<std::string> lines;
  std::istringstream output(process_.value().output_tail(max_bytes));
  for (std::string line; std::getline(output, line);) {
    if (!trimmed(line).empty()) lines.push_back(printable(trimmed(line)));
    if (lines.size() > max_lines) lines.erase(lines.begin());
  }
  throw Failure("ffmpeg failed" + (lines.empty() ? "" : ": " + joined(lines, "; ")));
}

}  // namespace motes
