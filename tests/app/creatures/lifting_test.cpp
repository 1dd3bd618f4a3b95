// Lifting a creature out of one window's scene, and into another's.
#include "app/open_window.hpp"
#include "io/json.hpp"
#include "io/stamps.hpp"

namespace motes::test {
namespace {

void press_at(const std::string& place) {
  xdotool("mousemove " + place + " sleep 0.3 mousedown 1 sleep 0.15 mouseup 1 sleep 0.3");
}

/// A snapshot of a world of 100 by 100, whose middle is at (495, 375) in the window.
std::string saved_world(const Scratch& folder, const std::string& name, const std::string& matrix,
                        const Rows& rows) {
  const Scene scene = scene_of("life", {"world_width=100", "world_height=100", "matrix=" + matrix});
  write_document(folder / name, with_particles(scene, rows));
  return folder / name;
}

}  // namespace

TEST_CASE("A creature is lifted from one window into another's scene, and brings its species") {
  const Scratch folder;
  OpenWindow source(
      {saved_world(folder, "source.motes", "[[1,2],[3,4]]",
                   {{50, 50, 0, 0, 0}, {52, 50, 0, 0, 1}, {50, 52, 0, 0, 1}, {80, 80, 0, 0, 0}}),
       "--paused"});
  xdotool("key 6");
  press_at("495 375");
  source.screenshot();  // The selection has arrived by then.
  press_at("563 672");  // Save stamp.
  xdotool("sleep 0.3 type Crab");
  xdotool("key Return");
  const Path stamp = source.home / ".local/share/motes/stamps/Crab.png";
  REQUIRE(eventually([&] { return exists(stamp); }));
  CHECK(read_stamp(stamp).particles.size() == 3);
  CHECK(lit_share(read_png(stamp)) > 0.01);
  xdotool("sleep 0.3 key ctrl+x");
  REQUIRE(eventually([&] { return source.world().particles.size() == 1; }));

  OpenWindow target({saved_world(folder, "target.motes", "[[-1]]", {{10, 10, 0, 0, 0}}), "--paused",
                     "--save", folder / "met.motes"});
  xdotool("key ctrl+v");
  target.screenshot();
  press_at("495 375");
  xdotool("sleep 0.5");
  press_at("680 355");  // Bring its species.
  const World met = target.world();
  CHECK(met.params["matrix"] == parse_json("[[-1,0,0],[0,1,2],[0,3,4]]"));
  const Particles& particles = met.particles.read();
  REQUIRE(particles.size() == 4);
  CHECK(length(particles.position(1) - Vec3{49, 49}) < 0.5f);
  CHECK(length(particles.position(2) - particles.position(1) - Vec3{2, 0}) < 1e-4f);
  CHECK(particles[4][3] == 2);

  // It arrives selected, so a drag moves it.
  xdotool(
      "mousemove 495 375 sleep 0.3 mousedown 1 sleep 0.3 mousemove 620 375 sleep 0.8 mouseup 1");
  CHECK(target.world().particles.read().position(1).x > 65);
  xdotool("key ctrl+z key ctrl+z");
  CHECK(target.world().particles.size() == 1);
  xdotool("key ctrl+shift+z key ctrl+shift+z key period key period");
  const std::uint64_t hash = hash_in(target.close());
  CHECK(hash_in(run_motes({"run", folder / "met.motes", "--replay"}).summary()) == hash);
}

}  // namespace motes::test
