#include "models/rule/look.hpp"

#include <cmath>

#include "models/rule/declaration.hpp"
#include "motes/kit.hpp"

namespace motes::rule {
namespace {

/// The distance between particles if they were spread evenly over the world's front.
float spacing_in(const Params& params) {
  const double area = params["world_width"].number() * params["world_height"].number();
  return static_cast<float>(std::sqrt(area / std::max(params["count"].number(), 100.0)));
}

}  // namespace

void add_look_params(ParamTable& table, const CompiledRule& /*rule*/) {
  add_group(table, "Look",
            {{.key = "view.size",
              .label = "Dot size",
              .initial = 1,
              .limits = {0.01, 100},
              .slider = {0.2, 5},
              .logarithmic = true,
              .help = "The drawn radius, in fifths of the mean distance between particles."}});
}

Drawing drawing_of(const ModelInfo& info, const CompiledRule& rule, const World& world) {
  const Params& params = world.params;
  const float spacing = spacing_in(params);
  Drawing drawing{.sprites = {.radius = spacing / 5 * params["view.size"].real(),
                              .range = {0, spacing / 4 / params["substeps"].real()},
                              .palette = {{74, 92, 240},
                                          {30, 155, 240},
                                          {25, 211, 208},
                                          {255, 232, 163},
                                          {255, 92, 124}},
                              .scale_column = rule.size_column,
                              .trail_light = 0.5f}};
  Sprites& sprites = drawing.sprites;
  if (rule.color_column) {
    sprites.tint = Sprites::Tint::ramp;
    sprites.column = *rule.color_column;
    sprites.range = {0, 1};
  } else if (species_count_in(params) > 1) {
    sprites.tint = Sprites::Tint::index;
    sprites.column = 2 * rule.dimensions;
    sprites.palette = species_of(info).colors(params);
  }

  const Domain domain = domain_of(params);
  drawing.bounds = domain.box;
  drawing.wraps = domain.periodic[0];
  drawing.wraps_z = domain.periodic[2];
  if (!is_open(params))
    add_outline(drawing.below, domain.box,
                Color{150, 160, 190}.with_alpha(domain.wraps() ? 36 : 110));
  return drawing;
}

}  // namespace motes::rule
