#include "models/flock/lettering.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

std::vector<Vec3> bird_places(const Simulation& simulation) {
  const Particles& birds = simulation.world().particles.read();
  std::vector<Vec3> places;
  for (std::size_t row = 0; row < birds.size(); ++row) places.push_back(birds.position(row));
  return places;
}

double share_near(const std::vector<Vec3>& points, std::vector<Vec3> targets, float reach) {
  std::sort(targets.begin(), targets.end(), [](Vec3 a, Vec3 b) { return a.x < b.x; });
  double close = 0;
  for (const Vec3 point : points) {
    auto target = std::partition_point(targets.begin(), targets.end(),
                                       [&](Vec3 each) { return each.x < point.x - reach; });
    while (target != targets.end() && target->x <= point.x + reach &&
           length(*target - point) > reach)
      ++target;
    if (target != targets.end() && length(*target - point) <= reach) ++close;
  }
  return close / static_cast<double>(points.size());
}

void check_spelled(const Simulation& simulation, const std::string& text) {
  INFO(text);
  const std::vector<Vec3> birds = bird_places(simulation);
  const flock::Lettering lettering(text, birds.size());
  CHECK(share_near(birds, lettering.ink(), 4) > 0.8);
  CHECK(share_near(lettering.slots(), birds, 6) > 0.9);
  CHECK(measured(simulation, "alignment") > 0.5);
  CHECK(measured(simulation, "mean_speed") > 0.4);
}

}  // namespace

TEST_CASE("A text has 24 square units of ink a bird, and slots all over it") {
  const flock::Lettering word("FLOCK", 1500);
  CHECK_THAT(word.size().x, near(607, 60));
  CHECK_THAT(word.size().y, near(127, 15));
  CHECK(word.slots().size() == 1500);
  CHECK(share_near(word.ink(), word.slots(), 5) > 0.99);
  // A capital I is a plain bar, so its box is its ink.
  const Vec3 bar = flock::Lettering("I", 100).size();
  CHECK_THAT(bar.x * bar.y, near(2400, 100));
}

TEST_CASE("The birds fly in, spell the word while they flock, burst, and do it again") {
  Simulation simulation(scene_of("flock/word"), {});
  for (const Vec3 bird : bird_places(simulation)) REQUIRE(bird.x < -600);
  advance(simulation, 600);
  check_spelled(simulation, "FLOCK");
  advance(simulation, 160);
  CHECK(share_near(bird_places(simulation), flock::Lettering("FLOCK", 1500).ink(), 4) < 0.1);
  advance(simulation, 700);
  check_spelled(simulation, "FLOCK");
}

TEST_CASE("A new text re-forms in mid-flight, and none leaves a plain flock") {
  Simulation simulation(scene_of("flock/word"), {});
  advance(simulation, 500);
  const std::vector<Vec3> before = bird_places(simulation);
  simulation.apply(SetParams{{{"text", "Été\nà ☃"}}});
  CHECK(bird_places(simulation) == before);
  advance(simulation, 330);
  check_spelled(simulation, "Été\nà ☃");
  simulation.apply(SetParams{{{"text", " "}}});
  advance(simulation, 100);
  CHECK(measured(simulation, "in_place") == 0);
  CHECK(simulation.world().params["center_pull"].flag());
}

TEST_CASE("Letters that the font lacks are named in a warning") {
  const auto warning = [](const std::string& text) {
    const Simulation simulation(scene_of("flock/word", {"text=" + text}), {});
    const std::vector<Advice> advice = simulation.scene().model->advise(simulation.world());
    return advice.empty() ? "" : advice[0].text;
  };
  CHECK_THAT(warning("a鳥b鳥"), mentions("(U+9CE5)"));
  CHECK_THAT(warning("a\uFEE1"), mentions("(U+FEE1)"));
  CHECK_THAT(warning("一二三四五六"), mentions("and 2 more"));
  CHECK(warning("Ωж\né").empty());
}

TEST_CASE("Accents, lines, missing glyphs and long texts are set sensibly") {
  const auto shape = [](const std::string& text) {
    const Vec3 size = flock::Lettering(text, 2000).size();
    return size.x / size.y;
  };
  CHECK(shape("É") < 0.9f * shape("E"));
  CHECK(shape("AB\nCD") < 0.3f * shape("ABCD"));
  CHECK(shape("鳥") > 0.5f);
  CHECK_THROWS_WITH(scene_of("flock", {"text=\xFF"}).check(), mentions("UTF-8"));

  std::string long_text;
  while (long_text.size() < 200) long_text += "birds fly ";
  CHECK_THAT(shape(long_text), between(1, 3));
  CHECK_THAT(shape(std::string(200, 'm')), between(1, 4));
  Simulation simulation(scene_of("flock/word"), {});
  simulation.apply(SetParams{{{"text", long_text}}});
  CHECK(simulation.world().particles.size() == std::size_t{40} * 160);
}

}  // namespace motes::test
