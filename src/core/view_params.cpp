#include "core/view_params.hpp"

#include "core/text.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

Param palette_param() {
  std::vector<std::string> names = names_in(built_in_palettes());
  names.insert(names.begin(), own_palette);
  return {
      .key = palette_key,
      .label = "Palette",
      .kind = Kind::palette,
      .initial = own_palette,
      .choices = names,
      .parts = {{.kind = Kind::color, .initial = "#FFFFFF"}},
      .length = {1, 256},
      .help =
          "The particles' colors. Any palette but the model's own overrides its color settings.",
      .group = "Look"};
}

}  // namespace

std::vector<Param> common_view_params(const ModelInfo& info) {
  const Param coordinate{.limits = {-1e30, 1e30}};
  const auto axes = static_cast<double>(info.dimensions);
  std::vector<Param> params{
      palette_param(),
      {.key = "view.background",
       .label = "Background",
       .kind = Kind::color,
       .initial = "#07080C",
       .help = "The color behind the particles.",
       .group = "Look"},
      {.key = "view.trail",
       .label = "Trails",
       .initial = 0,
       .limits = {0, 0.9999},
       .slider = {0, 0.995},
       .help = "The share of a trail that is left after each step. 0 draws none.",
       .group = "Look"},
      {.key = "view.exposure",
       .label = "Trail brightness",
       .initial = 1,
       .limits = {0, 1000},
       .slider = {0.05, 10},
       .logarithmic = true,
       .help = "How much light a particle leaves in its trail.",
       .group = "Look"},
      {.key = "view.glow",
       .label = "Glow",
       .initial = 0,
       .limits = {0, 10},
       .slider = {0, 2},
       .help = "A soft halo around everything bright.",
       .group = "Look"},
      {.key = "view.span",
       .label = "Span",
       .unit = "units",
       .initial = 0,
       .limits = {0, 1e30},
       .help = "How much of the world the picture's shorter side shows. 0 fits the whole scene."},
      {.key = "view.center",
       .label = "Center",
       .unit = "units",
       .kind = Kind::list,
       .initial = Value::List(info.dimensions, 0),
       .parts = {coordinate},
       .length = {axes, axes},
       .help = "The point in the middle of the picture, unless the span is 0."},
  };
  if (is_3d(info)) {
    params.push_back({.key = "view.yaw",
                      .label = "Yaw",
                      .unit = "degrees",
                      .initial = 0,
                      .limits = {-360, 360},
                      .help = "How far the camera has gone around the vertical axis."});
    params.push_back({.key = "view.pitch",
                      .label = "Pitch",
                      .unit = "degrees",
                      .initial = 0,
                      .limits = {-90, 90},
                      .help = "How far the camera is above the horizon."});
  }
  return params;
}

}  // namespace motes
