#include "play/player.hpp"

#include <future>

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

using namespace std::chrono_literals;
using State = Player::State;
using Frames = std::vector<std::shared_ptr<const Frame>>;

/// The player reads no clock to decide anything, so any time will do for a start.
constexpr Player::Clock::time_point dawn{1h};
constexpr auto never = Player::Clock::time_point::max();

/// Pumps at one instant until the player has nothing to do, and returns the frames that it made.
Frames pump_until_idle(Player& player, Player::Clock::time_point now = dawn) {
  Frames frames;
  for (bool idle = false; !idle;) {
    idle = player.pump(now) > now;
    const Player::Update update = player.take_update();
    frames.insert(frames.end(), update.frames.begin(), update.frames.end());
    idle = idle && update.frames.empty();
  }
  return frames;
}

/// For a player that stops after some steps.
Frames play_to_end(Player& player) {
  player.set_speed(std::numeric_limits<double>::infinity());
  player.set_playing(true);
  return pump_until_idle(player);
}

Scene tiny(const std::string& setting = "view.trail=0") {
  return scene_of("lar", {"count=20", setting});
}

}  // namespace

TEST_CASE("The clock keeps its rate however often it is asked, and forgives a long stall") {
  for (const int hertz : {30, 60, 144}) {
    StepClock clock;
    int steps = 0;
    for (int tick = 0; tick <= 10 * hertz; ++tick) {
      for (const auto now = dawn + tick * 1'000'000us / hertz; clock.due() <= now; ++steps)
        clock.stepped(now, 60);
    }
    CHECK_THAT(steps, near(600, 1));
    for (steps = 0; clock.due() <= dawn + 1h; ++steps) clock.stepped(dawn + 1h, 60);
    CHECK(steps < 6);
  }
}

TEST_CASE("A player steps when a step is due, and never while it is paused") {
  Player player(tiny(), {}, {});
  CHECK(player.pump(dawn) == never);
  CHECK(player.state() == State::paused);

  player.set_speed(0.5);
  player.set_playing(true);
  for (int millisecond = 0; millisecond < 1000; ++millisecond)
    pump_until_idle(player, dawn + millisecond * 1ms);
  CHECK(player.state() == State::playing);
  CHECK(player.history().world().step == 30);  // Half of lar's 60 steps per second.

  player.step_once();
  pump_until_idle(player, dawn + 1h);
  CHECK(player.state() == State::paused);
  CHECK(player.history().world().step == 31);
}

TEST_CASE("A player ends where a plain run does") {
  Player player(tiny(), {}, {.steps = 40});
  const Frames frames = play_to_end(player);
  CHECK(frames.back()->step == 40);
  CHECK(frames.back()->particles.hash() == hash_after(tiny(), 40));
}

TEST_CASE("Trails and recordings get every step's frame, and stepping waits for the display") {
  const bool records = GENERATE(false, true);
  Player player(tiny(records ? "view.trail=0" : "view.trail=0.9"), {}, {.steps = 30});
  player.set_requests({.every_frame = records});
  player.set_speed(std::numeric_limits<double>::infinity());
  player.set_playing(true);
  while (player.pump(dawn) != never) continue;
  CHECK(player.history().world().step < 10);

  const Frames frames = pump_until_idle(player);
  REQUIRE(frames.size() == 31);
  for (std::size_t i = 0; i < frames.size(); ++i) CHECK(frames[i]->step == i);
  CHECK(frames[17]->particles.hash() == hash_after(tiny(), 17));
}

TEST_CASE("The plots get the model's own measures, even while paused") {
  Player player(tiny(), {}, {.steps = 30});
  play_to_end(player);
  player.set_playing(false);
  player.set_requests({.measures = true});
  player.flush();
  Simulation plain(tiny(), {});
  advance(plain, 30);
  std::vector<Player::Sample> samples;
  for (; samples.empty(); std::this_thread::yield()) samples = player.take_update().samples;
  CHECK(samples[0].step == 30);
  CHECK(samples[0].values.at("mean_speed") == measured(plain, "mean_speed"));
}

TEST_CASE("A paused world is not copied for a busy sampler, and its last state is measured later") {
  std::promise<void> release;
  const auto hold_up_sampler = [released = release.get_future().share(),
                                owner = std::this_thread::get_id()] {
    if (std::this_thread::get_id() != owner) released.wait();
  };
  Player player(tiny(), {}, {.on_update = hold_up_sampler});
  player.set_requests({.measures = true});
  for (int step = 0; step <= 5; ++step) {
    if (step > 0) player.step_once();
    player.flush();
  }
  CHECK(player.pump(dawn) != never);  // It has yet to make the copy.
  release.set_value();

  std::vector<std::uint64_t> steps;
  while (player.pump(dawn) != never || steps.size() < 2) {
    for (const Player::Sample& sample : player.take_update().samples) steps.push_back(sample.step);
    std::this_thread::sleep_for(1ms);
  }
  CHECK(steps == std::vector<std::uint64_t>{0, 5});
}

TEST_CASE("A seek with trails shows the last steps before its goal, and then pauses") {
  Player player(tiny("view.trail=0.9"), {}, {.steps = 200}, no_checkpoints);
  play_to_end(player);
  player.seek(150, true);
  player.pump(dawn);
  CHECK(player.state() == State::drawing_trails);
  CHECK(player.take_update().status.value().seeking == 150);
  const Frames frames = pump_until_idle(player);
  REQUIRE(frames.size() > 60);
  CHECK(frames.front()->step + frames.size() == 151);
  CHECK(frames.back()->step == 150);
  CHECK(player.state() == State::paused);
}

TEST_CASE("Of many seeks the last counts, and commands keep their places before and after it") {
  const Scene scene = tiny("view.trail=0.9");
  Player player(scene, {}, {.steps = 200});
  play_to_end(player);
  player.send(SetParams{{{"attraction", 1}}});
  for (std::uint64_t step = 0; step <= 150; step += 10) player.seek(step, true);
  player.send(SetParams{{{"swirl", 1}}});
  player.flush();

  History& history = player.history();
  CHECK(hash_of(history.simulation()) == hash_after(scene, 150));
  CHECK(history.outline().end == 150);
  CHECK(history.world().params["swirl"] == Value(1));
  // The first command applied at step 200, and so is in the future that the second has replaced.
  CHECK(history.world().params["attraction"] == scene.params["attraction"]);
  history.undo();
  history.seek(200);
  history.catch_up();
  CHECK(history.world().params["attraction"] == Value(1));
  CHECK(history.world().params["swirl"] == scene.params["swirl"]);
}

TEST_CASE("Opening the plots during a seek does not hold up the next seek") {
  Player player(tiny("view.trail=0.9"), {}, {.steps = 200});
  play_to_end(player);
  player.seek(150, true);
  player.pump(dawn);
  player.set_requests({.measures = true});
  player.seek(20);
  player.pump(dawn);
  CHECK(player.history().world().step == 20);
}

TEST_CASE("Halting in the middle of a seek stays there, with the whole timeline") {
  Player player(tiny("view.trail=0.9"), {}, {.steps = 200});
  play_to_end(player);
  player.seek(150, true);
  player.pump(dawn);
  player.halt();
  player.set_playing(true);
  pump_until_idle(player);
  CHECK(player.state() == State::paused);
  CHECK(player.history().world().step < 150);
  CHECK(player.history().outline().end == 200);
}

TEST_CASE("A refused command comes back in an update, and a job's callback only if it succeeds") {
  Player player(tiny(), {}, {});
  player.send(SetParams{{{"count", -1}}});
  player.post([](History& history) { history.apply(SetParams{{{"count", -2}}}); }, [] {});
  player.post([](History&) {}, [] {});
  CHECK(player.busy());
  CHECK(!player.take_update().status.value().all_jobs_done);
  player.flush();
  const Player::Update update = player.take_update();
  REQUIRE(update.errors.size() == 2);
  CHECK_THAT(update.errors[0], mentions("count is -1"));
  CHECK(update.done.size() == 1);
  CHECK(update.status.value().all_jobs_done);
}

}  // namespace motes::test
