#include "app/session/settings.hpp"

#include "app/live/midi_mappings.hpp"
#include "io/fields.hpp"
#include "io/folders.hpp"
#include "io/json.hpp"
#include "io/video.hpp"
#include "live/sound_analysis.hpp"
#include "render/camera.hpp"

namespace motes {
namespace {

constexpr std::size_t max_settings_bytes = 1U << 20U;

Path settings_path() { return settings_folder() / "settings.json"; }

std::vector<Param> size_params(const std::string& medium) {
  return {{.key = medium + "_size",
           .label = "Size",
           .kind = Kind::choice,
           .initial = "window",
           .choices = {"window", "1280x720", "1920x1080", "1080x1080", "3840x2160", "7680x4320",
                       "custom"},
           .choice_labels = {"As on the screen", "1280 × 720", "1920 × 1080", "1080 × 1080",
                             "3840 × 2160 (4K)", "7680 × 4320 (8K)", "Custom"},
           .help = "In pixels. With a frame, a fixed size gives the shorter side, and the frame "
                   "the other. Any picture shows all that is in the frame."},
          {.key = medium + "_pixels",
           .label = "Width, height",
           .kind = Kind::list,
           .initial = Value::List{2048, 2048},
           .parts = {{.kind = Kind::integer, .limits = {1, max_picture_side}}},
           .length = {2, 2},
           .shown_if = Condition{medium + "_size", "custom"},
           .help = "At most 16,384 each."}};
}

std::vector<Param> rendering_params() {
  return {
      {.key = "video_camera",
       .label = "Camera",
       .kind = Kind::choice,
       .initial = "take",
       .choices = {"take", "present"},
       .choice_labels = {"As recorded or keyed", "The present view"},
       .help = "A take in which the camera never moved gets the present view either way."},
      {.key = "video_slow",
       .label = "Slow motion",
       .kind = Kind::integer,
       .initial = 1,
       .limits = {1, max_slow_motion},
       .slider = {1, 16},
       .help = "How many times as slowly it plays. The moments between the steps are drawn too."},
      {.key = "video_blur",
       .label = "Motion blur",
       .kind = Kind::toggle,
       .initial = false,
       .help = "Each frame shows all the time since the one before. It draws at least four "
               "pictures for each frame."},
      {.key = "video_loop",
       .label = "Loop",
       .unit = "frames",
       .kind = Kind::integer,
       .initial = 0,
       .limits = {0, 100'000},
       .slider = {0, 240},
       .help = "Blends so many frames of the end into the start, so that the video repeats "
               "without a jump. It gets shorter by as many."}};
}

ParamTable make_settings_table() {
  const Param pixels{.kind = Kind::integer, .limits = {-100'000, 100'000}};
  ParamTable table{{.key = "window",
                    .kind = Kind::list,
                    .initial = Value::List(),
                    .parts = {pixels},
                    .length = {0, 4}},
                   {.key = "maximized", .kind = Kind::toggle, .initial = false},
                   {.key = "ui_scale", .initial = 0, .limits = {0, 4}},
                   {.key = "side_panel", .kind = Kind::toggle, .initial = true},
                   {.key = "rule_editor", .kind = Kind::toggle, .initial = true},
                   {.key = "editor_width", .initial = 510, .limits = {0, 4000}},
                   {.key = "plots", .kind = Kind::toggle, .initial = false},
                   {.key = "sensitivity",
                    .label = "Sensitivity",
                    .initial = 1,
                    .limits = sensitivity_limits,
                    .slider = {0.25, 4},
                    .logarithmic = true,
                    .help = "Multiplies what the tracks hear. With more, fainter beats count too."},
                   midi_mappings_param(),
                   {.key = "gpu", .kind = Kind::text, .initial = "auto", .limits = {0, 1000}},
                   {.key = "starred",
                    .kind = Kind::list,
                    .initial = Value::List(),
                    .parts = {{.kind = Kind::text, .limits = {0, 1000}}},
                    .length = {0, 100'000}},
                   {.key = "hints", .kind = Kind::toggle, .initial = true}};
  add_group(
      table, "Engine",
      {{.key = "timeline_memory",
        .label = "Timeline memory",
        .unit = "MB",
        .kind = Kind::integer,
        .initial = 256,
        .limits = {8, 1e6},
        .slider = {16, 8192},
        .logarithmic = true,
        .help = "For going back and undoing. With less, the distant past takes longer to reach."}});
  add_group(table, "Picture", size_params("picture"));
  add_group(table, "Picture",
            {{.key = "transparent",
              .label = "Transparent",
              .kind = Kind::toggle,
              .initial = false,
              .help = "Leaves the background out."},
             {.key = "with_snapshot",
              .label = "Keep the moment",
              .kind = Kind::toggle,
              .initial = true,
              .help = "Dropped on the window, the picture runs on from where it was taken. Without "
                      "this it starts from step 0, and is smaller."}});
  add_group(table, "Video", size_params("video"));
  add_group(table, "Video",
            {{.key = "video_format",
              .label = "Format",
              .kind = Kind::choice,
              .initial = "mp4",
              .choices = {"mp4", "webm", "gif", "png"},
              .choice_labels = {"MP4", "WebM", "GIF", "Numbered PNGs"},
              .help = "All but numbered PNGs need the program ffmpeg."},
             {.key = "video_fps",
              .label = "Frame rate",
              .unit = "frames per second",
              .kind = Kind::integer,
              .initial = 60,
              .limits = {1, 1000},
              .slider = {10, 120},
              .help = "How fast the video plays. A GIF has at most 50."},
             {.key = "video_every",
              .label = "Steps per frame",
              .kind = Kind::integer,
              .initial = 1,
              .limits = {1, 1e6},
              .slider = {1, 20},
              .help = "More than 1 makes a time-lapse."}});
  add_group(table, "Rendering", rendering_params());
  return table;
}

const ParamTable& settings_table() {
  static const ParamTable table = make_settings_table();
  return table;
}

}  // namespace

Settings::Settings() : params_(settings_table()), saved_(params_) {
  std::error_code absent;
  if (!std::filesystem::exists(settings_path(), absent)) return;
  try {
    const Value file = parse_json(read_file(settings_path(), max_settings_bytes));
    for (const auto& [key, value] : fields_of("the file", file)) {
      if (params_.has(key)) {
        params_.set(key, value);
      } else {
        unknown_.emplace_back(key, value);
      }
    }
    saved_ = params_;
  } catch (const InputError& error) {
    problem = set_aside(settings_path()).string() + ": " + error.what();
  }
}

std::optional<Size> Settings::size_of(const std::string& medium, const Params& scene) const {
  const std::string& choice = params_[medium + "_size"].text();
  if (choice == "window") return std::nullopt;
  const Value& custom = params_[medium + "_pixels"];
  if (choice == "custom") return Size{custom[0].integer(), custom[1].integer()};
  return default_picture_size(scene,
                              {std::stoi(choice), std::stoi(choice.substr(choice.find('x') + 1))});
}

void Settings::save() {
  if (params_ == saved_) return;
  saved_ = params_;
  Value::Record fields;
  for (const Param& param : params_.table()) fields.emplace_back(param.key, params_[param.key]);
  fields.insert(fields.end(), unknown_.begin(), unknown_.end());
  make_folder(settings_folder());
  write_file(settings_path(), pretty_json(fields));
}

}  // namespace motes
