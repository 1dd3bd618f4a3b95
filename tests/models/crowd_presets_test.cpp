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

/// For each second from 30 to 70, how many wait in each band of 12 rows.
Rows waiting_by_band(const Scene& scene) {
  Simulation simulation(scene, {});
  advance(simulation, 30 * 29);
  Rows seconds(41, std::vector<double>(scene.params["world_height"].integer() / 12));
  for (std::vector<double>& bands : seconds) {
    advance(simulation, 30);
    for (const auto& row : rows_of(simulation, 6))
      bands[static_cast<std::size_t>(row[1] / 12)] += row[5] == 2 ? 1 : 0;
  }
  return seconds;
}

/// Whether 10 or more wait in a band, and nobody in one between that and the gate.
bool has_detached_jam(const std::vector<double>& bands) {
  const auto jam = std::ranges::find_if(bands, [](double waiting) { return waiting >= 10; });
  return std::find(jam, bands.end(), 0) != bands.end();
}

/// By how many bands the waiting walkers in the lower half are shifted three seconds later.
int shift_of_jams(const Rows& seconds) {
  const auto overlap = [&](int shift) {
    double sum = 0;
    for (std::size_t second = 0; second + 3 < seconds.size(); ++second) {
      for (int band = 8; band < 30; ++band)
        sum += seconds[second][band] * seconds[second + 3][band + shift];
    }
    return sum;
  };
  constexpr std::array shifts{-6, -4, -2, 0, 2, 4, 6};
  return *std::ranges::max_element(shifts, {}, overlap);
}

TEST_CASE("In a dense approach, jams form apart from the queue and travel upstream") {
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    CAPTURE(seed);
    const Rows dense = waiting_by_band(scene_of("crowd/jam-waves", {}, seed));
    CHECK(std::ranges::count_if(dense, has_detached_jam) > 20);
    CHECK(shift_of_jams(dense) < 0);
  }
  CHECK(std::ranges::none_of(waiting_by_band(scene_of("crowd/blockade")), has_detached_jam));
}

TEST_CASE("Stepping right first jams the green corridor and not its mirror image") {
  const auto waiting_at_corridors = [](const char* first_side, std::uint64_t seed) {
    Simulation simulation(scene_of("crowd/second-jam", {first_side}, seed), {});
    advance(simulation, 2700);
    std::pair green_and_red{0, 0};
    for (const auto& row : rows_of(simulation, 6)) {
      if (row[5] != 2 || row[1] <= 270) continue;
      green_and_red.first += row[4] == 1 && row[0] < 190 ? 1 : 0;
      green_and_red.second += row[4] == 0 && row[0] > 289 ? 1 : 0;
    }
    return green_and_red;
  };
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const auto [green, red] = waiting_at_corridors("first_side=right", seed);
    CHECK(green > 50);
    CHECK(red < 10);
  }
  CHECK(waiting_at_corridors("first_side=random", 1).first < 10);
}

TEST_CASE("A second door empties the classroom much sooner") {
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const auto seconds_in = [&](const char* preset) {
      Simulation simulation(scene_of(preset, {}, seed), {});
      advance(simulation, 600);
      CHECK(measured(simulation, "left") == 30);
      CHECK(measured(simulation, "line_crossings") == 30);
      return measured(simulation, "time_to_empty");
    };
    CHECK(seconds_in("crowd/classroom-two-doors") < 0.75 * seconds_in("crowd/classroom"));
  }
}

TEST_CASE("The streams in the corridor pass each other, and lock at a higher inflow") {
  // Two inflows of 6 per second of playback are 4 people per physical second.
  Simulation passing(scene_of("crowd/counterflow"), {});
  advance(passing, 1800);
  CHECK_THAT(measured(passing, "line_flow"), near(4, 0.5));
  Simulation locked(scene_of("crowd/counterflow", {"groups[0].inflow=12", "groups[1].inflow=12"}),
                    {});
  advance(locked, 1800);
  CHECK(measured(locked, "line_flow") < 1);
}

TEST_CASE("Twice the door lets about twice as many through") {
  const auto passed = [](const char* width) {
    Simulation simulation(scene_of("crowd/door", {width}), {});
    return between_seconds(simulation, 10, 40).outflow;
  };
  CHECK_THAT(passed("door_width=1.6") / passed("door_width=0.8"), near(2, 0.4));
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
