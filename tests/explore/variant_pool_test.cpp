#include "explore/variant_pool.hpp"

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("A surprise passes the check, keeps the locks, and can be called off") {
  const Scene like = scene_of("lar", {"count=200", "layout_size=100"});
  std::set<std::string> locked = default_locks(*like.model);
  locked.insert("lead");
  const Scene found = surprise(like, locked, Random(1, "test"), [] { return false; }).value();
  CHECK(found.params["lead"] == like.params["lead"]);
  CHECK(found.params != like.params);
  Simulation simulation(found, {});
  advance(simulation, Trial::length);
  CHECK(simulation.judge() == Fate::lively);
  CHECK(!surprise(like, locked, Random(1, "test"), [] { return true; }));
}

TEST_CASE("A pool shows nine variants that have passed, and takes known ones back") {
  const Scene parent = scene_of("lar/clusters", {"count=120", "layout_size=100"});
  VariantPool::Batch known;
  known[4] = scene_of("lar", {"count=50", "max_speed=0"});
  VariantPool pool(parent, {0.3, default_locks(*parent.model)}, Random(1, "test"), known, [] {});
  std::map<std::size_t, VariantPool::Report> first;
  while (first.size() < VariantPool::slot_count) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    const auto reports = pool.take_reports();
    for (std::size_t i = 0; i < reports.size(); ++i) {
      if (!reports[i].frames.empty()) first.emplace(i, reports[i]);
    }
  }
  std::set<std::uint64_t> seeds;
  for (const auto& [index, report] : first) {
    CHECK(report.frames.front()->step > Trial::length);
    CHECK(report.fate == (index == 4 ? Fate::frozen : Fate::lively));
    seeds.insert(report.scene.value().seed);
  }
  CHECK(seeds.size() == 9);
}

}  // namespace motes::test
