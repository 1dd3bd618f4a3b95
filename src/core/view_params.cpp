#include "core/view_params.hpp"

#include <algorithm>

#include "core/aspect.hpp"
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
          "The particles' colors. Any palette but the model's own overrides its color settings."};
}

std::vector<std::string> color_choices_of(const ModelInfo& info) {
  std::vector<std::string> choices(color_by_names.begin(), color_by_names.end());
  if (!species_column_of(info)) std::erase(choices, "species");
  if (!is_3d(info)) std::erase(choices, "depth");
  return choices;
}

std::vector<Param> color_params(const ModelInfo& info) {
  return {palette_param(),
          {.key = "view.color_by",
           .label = "Color by",
           .kind = Kind::choice,
           .initial = "own",
           .choices = color_choices_of(info),
           .help = "What a particle's color shows. The ends of the palette follow the scene."},
          {.key = "view.cluster_reach",
           .label = "Cluster reach",
           .initial = 1,
           .limits = {0.01, 100},
           .slider = {0.3, 3},
           .logarithmic = true,
           .shown_if = Condition{"view.color_by", "cluster"},
           .help = "Multiplies the distance within which particles count as one cluster."},
          {.key = "view.background",
           .label = "Background",
           .kind = Kind::color,
           .initial = "#07080C",
           .help = "The color behind the particles."}};
}

std::vector<Param> particle_params() {
  return {{.key = "view.style",
           .label = "Style",
           .kind = Kind::choice,
           .initial = "own",
           .choices = {style_names.begin(), style_names.end()},
           .help = "How a particle is drawn. Soft dots and streaks add their light up; in a "
                   "liquid, neighbors melt into one surface."},
          {.key = "view.streak",
           .label = "Streak length",
           .unit = "steps",
           .initial = 10,
           .limits = {0, 10'000},
           .slider = {1, 100},
           .logarithmic = true,
           .shown_if = Condition{"view.style", "streak"},
           .help = "A streak reaches as far back as its particle moves in so many steps."},
          {.key = "view.trail",
           .label = "Trails",
           .initial = 0,
           .limits = {0, 0.9999},
           .slider = {0, 0.995},
           .help = "The share of a trail that is left after each step. 0 draws none."},
          {.key = "view.exposure",
           .label = "Trail brightness",
           .initial = 1,
           .limits = {0, 1000},
           .slider = {0.05, 10},
           .logarithmic = true,
           .help = "How much light a particle leaves in its trail."}};
}

std::vector<Param> light_params() {
  return {{.key = "view.glow",
           .label = "Glow",
           .initial = 0,
           .limits = {0, 10},
           .slider = {0, 2},
           .help = "A soft halo around everything bright. On a pale background it is a stain."},
          {.key = "view.brightness",
           .label = "Exposure",
           .initial = 1,
           .limits = {0, 1000},
           .slider = {0.1, 5},
           .logarithmic = true,
           .help = "Multiplies all light, or on a pale background all ink, before tone mapping."},
          {.key = "view.tone",
           .label = "Tone mapping",
           .kind = Kind::choice,
           .initial = "auto",
           .choices = {tone_names.begin(), tone_names.end()},
           .choice_labels = {"If needed", "Film", "Vivid"},
           .help = "What becomes of light beyond white: on film it burns out, and vivid keeps its "
                   "hue. auto is film for soft dots, streaks or another exposure, and else none."}};
}

std::vector<Param> depth_params() {
  const auto share = [](const char* key, const char* label, double initial, const char* help) {
    return Param{.key = key,
                 .label = label,
                 .initial = initial,
                 .limits = {0, 1},
                 .slider = {0, 1},
                 .help = help};
  };
  return {share("view.fog", "Fog", 0, "How much far particles fade into the background."),
          share("view.blur", "Depth of field", 0, "How much particles blur away from the focus."),
          share("view.focus", "Focus", 0.3, "What is sharp, from the front (0) to the back (1)."),
          share("view.slice", "Slice", 0,
                "Cuts the front away to show the inside. At 0.5 the cut goes through the center."),
          share("view.slice_thickness", "Slice thickness", 1,
                "How much is left behind the cut. 1 leaves everything."),
          {.key = "view.orbit",
           .label = "Orbit",
           .unit = "degrees per second",
           .initial = 0,
           .limits = {-3600, 3600},
           .slider = {-30, 30},
           .help = "Takes the camera around the scene as time runs."}};
}

std::vector<Param> frame_params() {
  return {{.key = "view.frame",
           .label = "Frame",
           .kind = Kind::aspect,
           .initial = auto_aspect,
           .help = "The aspect of pictures and videos. With auto, it is that of the view."},
          {.key = "view.fill",
           .label = "Fill the picture",
           .kind = Kind::toggle,
           .initial = false,
           .help = "Crops a world with edges so that it fills the picture, and leaves out its "
                   "outline."},
          {.key = "view.outline",
           .label = "Outline",
           .kind = Kind::toggle,
           .initial = true,
           .help = "Whether the world's edge is drawn, if it has one."}};
}

std::vector<Param> camera_params(const ModelInfo& info) {
  const Param coordinate{.limits = {-1e30, 1e30}};
  const auto axes = static_cast<double>(info.dimensions);
  std::vector<Param> params{
      {.key = "view.span",
       .label = "Span",
       .unit = "units",
       .initial = 0,
       .limits = {0, 1e30},
       .help = "How much of the world the frame's shorter side shows. 0 fits the whole scene."},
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

}  // namespace

std::vector<Param> common_view_params(const ModelInfo& info) {
  ParamTable params;
  add_group(params, "Look", color_params(info));
  add_group(params, "Look", particle_params());
  add_group(params, "Look", light_params());
  if (is_3d(info)) add_group(params, "Look", depth_params());
  add_group(params, "Look", frame_params());
  add_group(params, "", camera_params(info));
  for (Param& param : params) param.is_stock = true;
  std::erase_if(params, [&](const Param& param) {
    return std::ranges::count(info.params, param.key, &Param::key) > 0;
  });
  return params;
}

void add_stock_color_choices(ModelInfo& info) {
  const auto param = std::ranges::find(info.params, "view.color_by", &Param::key);
  if (param == info.params.end() || !param->is_stock) return;
  for (const std::string& choice : color_choices_of(info)) {
    if (std::ranges::count(param->choices, choice) == 0) param->choices.push_back(choice);
  }
  param->choice_labels.clear();
}

}  // namespace motes
