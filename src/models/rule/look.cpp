#include "models/rule/look.hpp"

#include <array>
#include <cmath>

#include "models/rule/declaration.hpp"
#include "motes/kit.hpp"

namespace motes::rule {
namespace {

/// In the order of the choices of `view.shape`.
constexpr std::array sprite_shapes{Sprites::Shape::disc, Sprites::Shape::dart,
                                   Sprites::Shape::thread};

/// The distance between particles if they were spread evenly over the world's front. It goes by the
/// rule's text, so that adding or erasing particles does not resize the others.
float spacing_in(const Params& params) {
  const auto written = [&](const char* key) { return params.declaration(key).initial.number(); };
  const double area = written("world_width") * written("world_height");
  return static_cast<float>(std::sqrt(area / std::max(written("count"), 100.0)));
}

Sprites sprites_of(const ModelInfo& info, const CompiledRule& rule, const Params& params) {
  const float spacing = spacing_in(params);
  const float radius = params["view.radius"].real();
  const float substeps = params["substeps"].real();
  Sprites sprites{
      .shape = sprite_shapes.at(static_cast<std::size_t>(params.choice("view.shape"))),
      .radius = (radius > 0 ? radius : spacing / 5) * params["view.size"].real(),
      .range = {0, spacing / 4 / substeps},
      .palette = {{74, 92, 240}, {30, 155, 240}, {25, 211, 208}, {255, 232, 163}, {255, 92, 124}},
      .scale_column = rule.size_column,
      .trail_light = 0.5f,
      .trail_length = substeps};
  if (rule.color_column) {
    sprites.tint = Sprites::Tint::ramp;
    sprites.column = *rule.color_column;
    sprites.range = {0, 1};
  } else if (species_count_in(params) > 1) {
    sprites.tint = Sprites::Tint::index;
    sprites.column = 2 * rule.dimensions;
    sprites.palette = species_of(info).colors(params);
  }
  return sprites;
}

}  // namespace

void add_look_params(ParamTable& table, const CompiledRule& /*rule*/) {
  add_group(
      table, "Look",
      {{.key = "view.shape",
        .label = "Shape",
        .kind = Kind::choice,
        .initial = "disc",
        .choices = {"disc", "dart", "thread"},
        .help = "A dart points along the velocity. Of a thread, only the trail is drawn."},
       {.key = "view.size",
        .label = "Dot size",
        .initial = 1,
        .limits = {0.01, 100},
        .slider = {0.2, 5},
        .logarithmic = true,
        .help = "Multiplies the drawn radius."},
       {.key = "view.radius",
        .label = "Dot radius",
        .unit = "units",
        .initial = 0,
        .limits = {0, 1e6},
        .help =
            "The drawn radius of a particle. With 0, it is a fifth of sqrt(width * height / "
            "count), for the world and the count that the text sets, and a count of at least 100."},
       {.key = "view.fill",
        .label = "Fill the picture",
        .kind = Kind::toggle,
        .initial = false,
        .help = "Crops the world so that it fills the picture, and leaves out its outline."}});
}

Drawing drawing_of(const ModelInfo& info, const CompiledRule& rule, const World& world) {
  const Params& params = world.params;
  const Domain domain = domain_of(params);
  Drawing drawing{.sprites = sprites_of(info, rule, params),
                  .bounds = domain.box,
                  .fills = params["view.fill"].flag(),
                  .wraps = domain.periodic[0],
                  .wraps_z = domain.periodic[2]};
  if (!is_open(params) && !drawing.fills)
    add_outline(drawing.below, domain.box,
                Color{150, 160, 190}.with_alpha(domain.wraps() ? 36 : 110));
  add_wall_marks(params, drawing);
  return drawing;
}

}  // namespace motes::rule
