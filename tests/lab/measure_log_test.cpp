#include "lab/measure_log.hpp"

#include "play/documents.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("The log of measures fills in the past by replaying it, edits included") {
  History history(scene_of("lar", {"count=40"}), on(Backend::cpu), {.checkpoint_seconds = 0.001});
  std::vector<double> speeds{measured(history.simulation(), "mean_speed")};
  while (history.world().step < 200) {
    history.step();
    if (history.world().step == 90) history.apply(SetParams{{{"swirl", 0.5}}});
    speeds.push_back(measured(history.simulation(), "mean_speed"));
  }
  MeasureLog log;
  const std::uint64_t revision = history.outline().revision;
  log.follow(history.outline());
  log.add({revision, 200, {{"mean_speed", speeds.back()}}});
  log.add({revision + 1, 100, {{"mean_speed", -1}}});
  while (const auto gap = log.take_gap()) {
    for (const auto& sample :
         measure_gap(excerpt(history, gap->target, gap->target), *gap, revision))
      log.add(sample);
  }
  double previous = 0;
  CHECK(log.samples().front().step == 0);
  for (const Figure::Point& point : log.series("mean_speed").points) {
    CHECK(point.y == speeds.at(static_cast<std::size_t>(point.x)));
    CHECK(point.x - std::exchange(previous, point.x) <= 12);
  }

  // An edit in the past discards what came after it, and a restart discards all.
  history.seek(50);
  history.catch_up();
  CHECK(!log.follow(history.outline()));
  history.apply(SetParams{{{"swirl", 0.1}}});
  CHECK(log.follow(history.outline()));
  CHECK_THAT(log.samples().back().step, between(38, 50));
  history.apply(Restart{2});
  CHECK(log.follow(history.outline()));
  CHECK(log.samples().empty());
}

}  // namespace motes::test
