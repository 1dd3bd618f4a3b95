// Plays a scene for a minute of its own time, and prints what the timeline costs and how long seeks
// within that minute take.
#include <fmt/core.h>

#include <algorithm>

#include "play/history.hpp"

int main(int argc, char** argv) try {
  using namespace motes;
  using Clock = std::chrono::steady_clock;
  const auto seconds_since = [](Clock::time_point began) {
    return History::Seconds(Clock::now() - began).count();
  };
  constexpr std::uint64_t minute = 3600;
  const std::uint64_t minutes = argc > 2 ? std::stoull(argv[2]) : 1;

  History history(open_scene(argc > 1 ? argv[1] : "lar/coral"), {});
  const Clock::time_point began = Clock::now();
  for (std::uint64_t step = 0; step < minutes * minute; ++step) history.step();
  const double overhead = seconds_since(began) / history.simulation().stepping_seconds() - 1;

  std::vector<double> seeks;
  Random random(1, "seeks");
  while (seeks.size() < 200) {
    const Clock::time_point asked = Clock::now();
    history.seek(minutes * minute - random.bits() % minute);
    history.catch_up();
    history.simulation().frame();
    seeks.push_back(1000 * seconds_since(asked));
  }
  std::sort(seeks.begin(), seeks.end());
  fmt::print("overhead {:.1f}% of stepping, {} MiB; seeks: median {:.0f} ms, longest {:.0f} ms\n",
             100 * overhead, history.bytes() >> 20U, seeks[seeks.size() / 2], seeks.back());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
