#include "play/player_thread.hpp"

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// A model whose every step goes on until it is canceled, unless `count` is 1.
class Endless : public Model {
 public:
  explicit Endless(std::atomic<int>& steps_begun)
      : Model({.name = "endless",
               .params = {{.key = "count", .kind = Kind::integer, .initial = 2, .limits = {1, 9}}},
               .columns = {{"x"}, {"y"}, {"vx"}, {"vy"}}}),
        steps_begun_(steps_begun) {}

  void start(World& world) const override { world.particles.write().append(1); }
  Stepper stepper(const Params& params) const override {
    return [this, endless = params["count"].integer() > 1](World& world, PassRunner&) {
      world.particles.write()[0][0] += 1;
      ++steps_begun_;
      steps_begun_.notify_all();
      if (!endless) return;
      while (true) throw_if_canceled();
    };
  }
  std::vector<double> measure(const World& /*world*/) const override { return {}; }
  Drawing draw(const World& /*world*/) const override { return {}; }

 private:
  std::atomic<int>& steps_begun_;
};

}  // namespace

TEST_CASE("On its own thread a player ends where a plain run does, while updates are taken") {
  const Scene scene = scene_of("lar", {"count=20", "view.trail=0.9"});
  PlayerThread thread(scene, {}, {.steps = 100});
  Player& player = thread.player();
  player.set_speed(std::numeric_limits<double>::infinity());
  player.set_requests({.measures = true});
  player.set_playing(true);
  for (bool finished = false; !finished; std::this_thread::yield()) {
    const Player::Update update = player.take_update();
    finished = update.status && update.status->finished;
  }
  player.seek(60, true);
  thread.flush();
  CHECK(player.take_update().frames.back()->particles.hash() == hash_after(scene, 60));
  CHECK_THROWS_WITH(thread.call([](History& history) {
    history.apply(SetParams{{{"count", -1}}});
  }),
                    mentions("count is -1"));
}

TEST_CASE("A step that never ends holds up neither a pause, an edit nor closing") {
  std::atomic<int> steps_begun = 0;
  const Endless model(steps_begun);
  PlayerThread thread(Scene(model), {}, {});
  Player& player = thread.player();
  player.set_playing(true);
  steps_begun.wait(0);

  SECTION("pause") {
    player.set_playing(false);
    thread.flush();
    const auto frame = player.take_update().frames.back();
    CHECK(frame->step == 0);
    CHECK(frame->particles[0][0] == 0);
  }
  SECTION("edit") {
    player.send(SetParams{{{"count", 1}}});
    player.step_once();
    thread.flush();
    const auto frame = player.take_update().frames.back();
    CHECK(frame->step >= 1);
    CHECK(frame->particles[0][0] == static_cast<float>(frame->step));
  }
  SECTION("an edit during a single step, which is then taken again") {
    player.set_playing(false);
    thread.flush();
    const int begun = steps_begun;
    player.step_once();
    steps_begun.wait(begun);
    player.send(SetParams{{{"count", 1}}});
    thread.flush();
    CHECK(player.take_update().frames.back()->step == 1);
  }
  SECTION("closing") {
    player.halt();
    thread.call([](History& history) { CHECK(history.world().step == 0); });
  }
}

}  // namespace motes::test
