#include "play/player.hpp"

#include <future>

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Takes news until the player has taken all its steps, and returns the frames.
std::vector<std::shared_ptr<const Frame>> play_to_end(Player& player) {
  std::vector<std::shared_ptr<const Frame>> frames;
  player.set_speed(std::numeric_limits<double>::infinity());
  player.set_playing(true);
  for (bool finished = false; !finished;
       std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    const Player::News news = player.take_news();
    frames.insert(frames.end(), news.frames.begin(), news.frames.end());
    finished = news.status && news.status->finished;
  }
  return frames;
}

}  // namespace

TEST_CASE("The clock keeps its rate however often it is asked, and forgives a long stall") {
  using namespace std::chrono_literals;
  for (const int hertz : {30, 60, 144}) {
    StepClock clock;
    const auto start = StepClock::Clock::now();
    clock.restart(start);
    int steps = 0;
    for (int tick = 0; tick <= 10 * hertz; ++tick) {
      for (const auto now = start + tick * 1'000'000us / hertz; clock.due() <= now; ++steps)
        clock.stepped(now, 60);
    }
    CHECK_THAT(steps, near(600, 1));
    for (steps = 0; clock.due() <= start + 1h; ++steps) clock.stepped(start + 1h, 60);
    CHECK(steps < 6);
  }
}

TEST_CASE("A player ends where a plain run does") {
  Player player(scene_of("lar"), {}, {.steps = 40});
  const auto frames = play_to_end(player);
  CHECK(frames.back()->step == 40);
  CHECK(frames.back()->particles.hash() == hash_after(scene_of("lar"), 40));
}

TEST_CASE("With trails, every step's frame arrives") {
  Player player(scene_of("lar", {"view.trail=0.9", "count=20"}), {}, {.steps = 30});
  const auto frames = play_to_end(player);
  REQUIRE(frames.size() == 31);
  for (std::size_t i = 0; i < frames.size(); ++i) CHECK(frames[i]->step == i);
}

TEST_CASE("A recording gets every step's frame, and the plots get the model's own measures") {
  Player player(scene_of("lar", {"count=20"}), {}, {.steps = 30});
  player.set_wishes({.every_frame = true});
  const auto frames = play_to_end(player);
  REQUIRE(frames.size() == 31);
  CHECK(frames[17]->particles.hash() == hash_after(scene_of("lar", {"count=20"}), 17));

  player.set_playing(false);
  player.set_wishes({.measures = true});
  for (int round = 0; round < 2; ++round) player.call([](History&) {});
  Simulation plain(scene_of("lar", {"count=20"}), {});
  advance(plain, 30);
  CHECK(player.take_news().samples.at(0).values == plain.measure());
}

TEST_CASE("Of many seeks the last counts, and commands keep their places before and after it") {
  const Scene scene = scene_of("lar", {"count=20", "view.trail=0.9"});
  Player player(scene, {}, {.steps = 200});
  play_to_end(player);
  player.send(SetParams{{{"attraction", 1}}});
  for (std::uint64_t step = 0; step <= 150; step += 10) player.seek(step, true);
  player.send(SetParams{{{"swirl", 1}}});
  std::uint64_t hash = 0;
  std::uint64_t end = 0;
  player.call([&](History& history) {
    hash = hash_of(history.simulation());
    end = history.outline().end;
  });
  CHECK((hash == hash_after(scene, 150) && end == 150));
}

TEST_CASE("Nothing waits for a step, and a refused command comes back as news") {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  Player player(scene_of("lar"), {}, {.after_step = [&](History&) { released.wait(); }});
  player.step_once();
  player.send(SetParams{{{"count", -1}}});
  CHECK(player.take_news().errors.empty());
  release.set_value();
  player.call([](History&) {});
  CHECK_THAT(player.take_news().errors.at(0), mentions("count is -1"));
}

}  // namespace motes::test
