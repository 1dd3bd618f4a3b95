#include "support/performances.hpp"

#include <bit>

#include "explore/slider_scale.hpp"
#include "support/scenes.hpp"

namespace motes::test {

std::vector<Scene> small_scenes() {
  return {scene_of("lar/healing", {"count=300", "layout_size=250"}),
          scene_of("life/random", {"count=300"}),
          scene_of("flock/hunt", {"count=200", "text=Hi"}),
          scene_of("silk", {"count=300"}),
          scene_of("swarm/one-path", {"count=150", "world_width=300", "world_height=200"}),
          scene_of("crowd/pillar")};
}

Command random_edit(const World& world, const Model& model, Random& random) {
  const auto pick = [&](const auto& items) {
    return items[static_cast<std::size_t>(random.below(static_cast<int>(items.size())))];
  };
  if (random.below(3) == 0) {
    std::vector<const Param*> sliders;
    for (const Param& param : model.info().params) {
      if (param.slider.max > param.slider.min && !param.restarts) sliders.push_back(&param);
    }
    const Param& param = *pick(sliders);
    const double value =
        SliderScale(param, 0).value_at(random.unit() * (param.key == "count" ? 0.3 : 1));
    return SetParams{{{param.key, param.kind == Kind::integer ? std::round(value) : value}}};
  }
  const Particles& particles = world.particles.read();
  const Vec3 at =
      particles.size() > 0 ? particles.position(pick(particles.rows_by_id())) : Vec3{100, 100};
  const Tool tool = pick(model.info().tools);
  const Brush brush{.tool = tool.key,
                    .at = at,
                    .previous = at,
                    .begins = true,
                    .radius = world.params["view.tool_radius"].real() / 2,
                    .strength = world.params["view.tool_strength"].real()};
  if (!tool.is_force || random.below(3) == 0) return Dab{brush};
  return HoldBrush{brush};
}

void perform(History& history, int steps, Random random) {
  for (int step = 0; step < steps; ++step) {
    if (random.below(4) == 0)
      try_apply(history, random_edit(history.world(), history.simulation().model(), random));
    if (random.below(6) == 0) history.apply(HoldBrush{});
    history.step();
  }
}

std::uint64_t state_of(const World& world) {
  std::uint64_t digest = scramble(world.particles.read().hash() + world.step);
  for (const auto& [name, value] : world.scalars)
    digest = Random(digest, name, std::bit_cast<std::uint64_t>(value)).bits();
  return digest;
}

}  // namespace motes::test
