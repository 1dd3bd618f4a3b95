#include "explore/trial.hpp"
#include "models/registry.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

Fate fate_after_trial(const std::string& name, const std::vector<std::string>& settings) {
  Trial trial(scene_of(name, settings));
  while (!trial.decided()) trial.step();
  return trial.fate();
}

}  // namespace

TEST_CASE("Variants of every model differ where they may, and nowhere else") {
  for (const Model* model : all_models()) {
    INFO(model->info().name);
    const Scene parent = showcase_of(*model);
    const Params before = parent.settled_params();
    Variation variation{.distance = 0.6, .locked = default_locks(*model)};
    variation.locked.insert(
        {"matrix", "repulsion", "cohesion", "damping", "neighbors", "max_wait"});
    std::set<std::string> changed;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const auto variant = variant_of(parent, variation, Random(seed, "test"));
      for (const Change& change : variant.params.changes_since(before)) changed.insert(change.key);
    }
    const auto is_free = [&](const Param& param) {
      return can_vary(param, before) && !variation.locked.contains(param.key);
    };
    // A short rule may have fewer than three sliders, and then all of them must move.
    CHECK(std::ssize(changed) >=
          std::clamp<std::ptrdiff_t>(std::ranges::count_if(before.table(), is_free), 1, 3));
    for (const std::string& key : changed) {
      INFO(key);
      CHECK(!variation.locked.contains(key));
      CHECK(key != "count");
      CHECK(!key.starts_with("view."));
    }
  }
}

TEST_CASE("A variant keeps its parent's events") {
  const Scene variant = variant_of(scene_of("crowd/backing-off"), {0.5}, Random(1, "test"));
  REQUIRE(variant.events.size() == 1);
  CHECK(variant.events[0].changes[0].key == "backward");
}

TEST_CASE("How far variants stray is a share of the slider") {
  // Glide's slider runs from 0 to 1, and the default is 0.7.
  const auto farthest = [](double distance) {
    double most = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Scene variant = variant_of(scene_of("lar"), {distance}, Random(seed, "test"));
      most = std::max(most, std::abs(variant.params["friction_decay"].number() - 0.7));
    }
    return most;
  };
  CHECK_THAT(farthest(0.1), between(0.08, 0.1001));
  CHECK_THAT(farthest(1), between(0.6, 0.7001));
}

TEST_CASE("A miniature has few particles at the same density") {
  const auto density = [](const Params& params) {
    return params["count"].number() / params["world_width"].number() /
           params["world_height"].number();
  };
  for (const Scene& scene : {scene_of("life/million"), scene_of("swarm", {"count=6000"})}) {
    const Params small = miniature_of(scene).params;
    CHECK(small["count"] == Value(1500));
    CHECK_THAT(density(small) / density(scene.params), near(1, 0.01));
  }
}

TEST_CASE("Each way of dying is recognized, and the showcases live") {
  CHECK(fate_after_trial("lar", {"count=300", "max_speed=0", "layout_size=300"}) == Fate::frozen);
  CHECK(fate_after_trial("lar", {"count=300", "attraction=0", "repulsion=0", "collision=0",
                                 "collision_response=0", "center_pull=0.02"}) == Fate::speck);
  CHECK(fate_after_trial("lar", {"count=300", "attraction=0", "center_pull=0",
                                 "friction_decay=1"}) == Fate::flown_apart);
  CHECK(fate_after_trial("life", {"count=600", "gain=0", "jitter=0.2"}) == Fate::gas);
  CHECK(fate_after_trial("life", {"count=600", "max_speed=0.0001", "jitter=0"}) == Fate::frozen);
  CHECK(fate_after_trial("silk", {"count=500", "dt=0.000001"}) == Fate::frozen);
  CHECK(fate_after_trial("flock", {"count=300", "alignment=0", "cohesion=0", "zone_radius=10"}) ==
        Fate::gas);
  for (const Model* model : all_models()) {
    INFO(model->info().name);
    CHECK(fate_after_trial(model->info().name + "/" + model->info().showcase, {}) == Fate::lively);
  }
}

}  // namespace motes::test
