#include "support/catch.hpp"
#include "support/scenes.hpp"

// These tests keep the presets showing what they are named for. Their ranges are wide, and prove
// nothing about the rules, which crowd_test.cpp checks one by one.
namespace motes::test::crowd_preset_tests {

struct Means {
  double present = 0;
  double waiting = 0;
  double outflow = 0;
};

/// Runs on to the second `from`, and averages until the second `to`.
Means between_seconds(Simulation& simulation, int from, int to) {
  advance(simulation, 30 * from - static_cast<int>(simulation.world().step));
  const double seconds = to - from;
  const double left = measured(simulation, "left");
  Means means;
  for (int second = from; second < to; ++second) {
    advance(simulation, 30);
    means.present += measured(simulation, "present") / seconds;
    means.waiting += measured(simulation, "waiting_share") / seconds;
  }
  means.outflow = (measured(simulation, "left") - left) / seconds;
  return means;
}

TEST_CASE("Each of the four waves makes more walkers wait") {
  Simulation simulation(scene_of("crowd/four-waves"), {});
  CHECK(between_seconds(simulation, 15, 30).waiting < 0.01);
  CHECK(between_seconds(simulation, 45, 60).waiting < 0.08);
  CHECK_THAT(between_seconds(simulation, 75, 90).waiting, between(0.08, 0.32));
  CHECK_THAT(between_seconds(simulation, 105, 120).waiting, between(0.35, 0.62));
}

TEST_CASE("The blockade holds everyone, and then drains steadily") {
  Simulation simulation(scene_of("crowd/blockade"), {});
  CHECK_THAT(between_seconds(simulation, 100, 110).waiting, between(0.85, 0.97));
  CHECK(measured(simulation, "left") == 0);
  CHECK_THAT(between_seconds(simulation, 120, 155).outflow, between(17, 26));
  const double last_five_seconds = between_seconds(simulation, 155, 160).outflow;
  CHECK(measured(simulation, "outflow") == last_five_seconds);
}

TEST_CASE("Crossing streams lock, though one alone passes freely") {
  Scene scene = scene_of("crowd/crossing");
  Simulation both(scene, {});
  const Means locked = between_seconds(both, 105, 120);
  CHECK(locked.waiting > 0.8);
  CHECK_THAT(locked.outflow, between(3, 8));
  scene.params.set("groups", Value::List{scene.params["groups"][0]});
  Simulation one(scene, {});
  CHECK_THAT(between_seconds(one, 105, 120).outflow, near(15, 1));
}

TEST_CASE("Backing off shrinks the jam at a narrow exit") {
  Scene scene = scene_of("crowd/backing-off");
  Simulation backing(scene, {});
  const Means eased = between_seconds(backing, 95, 110);
  CHECK_THAT(eased.outflow, between(17, 22));
  CHECK_THAT(eased.present, between(200, 380));
  scene.events.clear();
  Simulation stubborn(scene, {});
  const Means jammed = between_seconds(stubborn, 95, 110);
  CHECK_THAT(jammed.outflow, between(11, 17));
  CHECK_THAT(jammed.present, between(390, 580));
}

TEST_CASE("Everyone gets around the corner and the pillar") {
  for (const char* preset : {"crowd/corner", "crowd/pillar"}) {
    const Scene scene = scene_of(preset);
    Simulation simulation(scene, {});
    advance(simulation, 30 * 300);
    CHECK(measured(simulation, "left") == scene.params["groups"][0].at("size").number());
  }
}

/// In people per meter per physical second, as a mean over three seeds.
double flow_through_door(const char* pace) {
  constexpr double physical_seconds_per_step = 0.3;
  constexpr double door_meters = 5 * 0.4;
  double sum = 0;
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    Simulation simulation(
        scene_of("crowd",
                 {"body_size=1", "max_wait=3", "world_width=40", "world_height=40", pace,
                  R"(groups=[{"entrance":[0,39],"corridor":[18,22],"inflow":150,"size":9999}])"},
                 seed),
        {});
    sum +=
        between_seconds(simulation, 20, 50).outflow / 30 / physical_seconds_per_step / door_meters;
  }
  return sum / 3;
}

// Experiments with real people give 1.2 to 2.0, and neither pace is within that.
TEST_CASE("A door's flow is as the manual says: 4.1 on the lattice, and 2.1 at the measured pace") {
  CHECK_THAT(flow_through_door("pace=lattice"), near(4.1, 0.05));
  CHECK_THAT(flow_through_door("pace=measured"), near(2.1, 0.05));
}

}  // namespace motes::test::crowd_preset_tests
