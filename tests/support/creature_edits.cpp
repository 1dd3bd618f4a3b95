#include "support/creature_edits.hpp"

#include "core/creatures/body.hpp"
#include "motes/roles.hpp"
#include "motes/space.hpp"
#include "motes/walls.hpp"

namespace motes::test {
namespace {

void drag_wall_tool(History& history, Vec3 from, Vec3 way, Random& random,
                    History::Gesture gesture) {
  const Params& params = history.world().params;
  if (is_3d(history.simulation().model().info())) throw InputError("walls are flat");
  const std::vector<std::string> modes = params.declaration(wall_tool().mode_key).choices;
  const std::string& mode = modes.at(random.bits() % modes.size());
  Brush brush{.tool = wall_tool().key, .at = from, .radius = length(way)};
  for (int touch = 0; touch < 3; ++touch) {
    brush.begins = touch == 0;
    brush.previous = std::exchange(brush.at, brush.at + way);
    history.apply(Dab{brush}, gesture);
  }
  history.apply(SetParams{{{wall_tool().mode_key, mode}}}, gesture);  // For the next drag.
}

}  // namespace

bool handle_creatures(History& history, int kind, std::span<const Stamp> stamps, Random& random,
                      History::Gesture gesture) try {
  const Particles particles = history.world().particles.read();
  std::vector<std::uint32_t> rows = particles.rows_by_id();
  std::erase_if(rows, [&](std::uint32_t) { return random.below(kind == 5 ? 8 : 2) == 0; });
  if (rows.empty()) return false;
  const auto ids = std::make_shared<const ParticleIds>(ids_of(particles, rows));
  const Vec3 at = particles.position(rows.front());
  const float size = history.world().params["view.tool_radius"].real();
  Vec3 way = in_ball(random) * size;
  if (particles.dimensions() == 2) way.z = 0;
  const auto edit = [&](const EditSelection::Action& action) {
    history.apply(EditSelection{ids, action}, gesture);
  };
  switch (kind) {
    case 0:
      edit(EditSelection::Move{way});
      edit(EditSelection::Move{way * 7});
      break;
    case 1: edit(EditSelection::Rotate{random.on_sphere(), random.unit()}); break;
    case 2: edit(EditSelection::Throw{way * 0.1f}); break;
    case 3: edit(EditSelection::Recolor{{1, 0, random.below(4)}}); break;
    case 4: edit(EditSelection::Delete{}); break;
    case 5: edit(EditSelection::KeepOnly{}); break;
    case 6: give_own_colors(history, ids, gesture); break;
    case 7:
      place_stamp(history, lift_stamp(history.scene(), history.world(), *ids), at + way,
                  Bring::nothing, gesture);
      break;
    case 8:
      place_stamp(history, stamps[random.bits() % stamps.size()], at,
                  random.below(3) == 0 ? Bring::species : Bring::rules, gesture);
      break;
    default: drag_wall_tool(history, at, way, random, gesture);
  }
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace motes::test
