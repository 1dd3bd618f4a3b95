#include "app/panels/viewport.hpp"

#include <algorithm>

#include "core/aspect.hpp"
#include "models/rule/rule.hpp"
#include "motes/creatures.hpp"
#include "tracks/camera_path.hpp"

namespace motes {
namespace {

/// Following a creature on the GPU means fetching all particles.
constexpr double seconds_between_dabs = 1.0 / 60;
constexpr std::uint64_t steps_between_fetches = 6;
constexpr float zoom_per_notch = 1.15f;
constexpr float degrees_per_pixel = 0.3f;

/// A tool that draws needs its ring only in the modes that take hold of what is there.
bool has_ring(const Tool& tool, const Params& params) {
  if (!tool.shows_reach || !params.has(tool.mode_key)) return tool.shows_reach;
  return params[tool.mode_key] == Value("move") || params[tool.mode_key] == Value("erase");
}

void draw_brush_circle(float radius, bool pressed) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 center = ImGui::GetIO().MousePos;
  radius = std::min(radius, 10'000.0f);
  canvas.AddCircle(center, radius, IM_COL32(0, 0, 0, 110), 96, ui::px(4));
  canvas.AddCircle(center, radius, IM_COL32(255, 255, 255, pressed ? 235 : 110), 96, ui::px(3) / 2);
}

}  // namespace

/// Written by a job on the simulation's thread, and read here only once that job is done.
struct Viewport::Followed {
  std::optional<Tracker> tracker;
  bool asked = false;
};

std::vector<Tool> Viewport::tools_of(const Model& model) {
  std::vector<Tool> own{
      {.key = follow_key,
       .label = "Follow",
       .icon = Tool::Icon::follow,
       .help = "Click a creature and the camera stays on it. Pan or press F to let go."}};
  if (creature_host(model) != nullptr) {
    own.push_back({.key = select_key,
                   .label = "Select",
                   .shows_reach = false,
                   .help = "Click a creature, or drag around it. Then drag to move or throw it."});
    own.push_back({.key = inspect_key,
                   .label = "Inspect",
                   .icon = Tool::Icon::inspect,
                   .shows_reach = false,
                   .help = "Click a particle to see its values, neighbors and forces."});
  }
  // Tools with modes come last, so that these keep their digits whether or not there are walls.
  std::vector<Tool> tools = model.info().tools;
  tools.insert(std::ranges::find_if(tools, [](const Tool& each) { return !each.mode_key.empty(); }),
               own.begin(), own.end());
  return tools;
}

Tool Viewport::chosen_tool(const Model& model) const {
  const std::vector<Tool> tools = tools_of(model);
  return tools[std::min(tool, tools.size() - 1)];
}

bool Viewport::choose_tool(const Model& model, std::string_view key) {
  const std::vector<Tool> tools = tools_of(model);
  const auto found = std::ranges::find(tools, key, &Tool::key);
  if (found != tools.end()) tool = static_cast<std::size_t>(found - tools.begin());
  return found != tools.end();
}

void Viewport::reset(const Session& session, Size window) {
  shown_scene_ = session.opened_count();
  const Frame& frame = session.frame();
  camera_ = Camera::of(frame, window);
  fitting_ = frame.params["view.span"].number() == 0;
  camera_.keep_up_with(frame, area_.size);
  if (fitting_) camera_ = camera_.fitted(frame);
  auto_fit_.refit();
  following_ = false;
  uses_take_ = true;
  was_moved_ = replaces_recorded_camera = false;
  const std::vector<Tool>& tools = frame.model->info().tools;
  const auto force = std::ranges::find(tools, true, &Tool::is_force);
  tool =
      is_for_visitors && force != tools.end() ? static_cast<std::size_t>(force - tools.begin()) : 0;
  held_.reset();
  hover_.reset();
}

void Viewport::use_camera_of_take() {
  uses_take_ = true;
  replaces_recorded_camera = false;
}

void Viewport::take_over_camera() {
  uses_take_ = false;
  was_moved_ = true;
}

void Viewport::keep_up_with_take(const Frame& frame) {
  const bool is_recorded = recorded_until_ > 0 && frame.step <= recorded_until_;
  if (!uses_take_ || replaces_recorded_camera || (!is_keyed_ && !is_recorded)) return;
  const Camera taken = Camera::of(frame, camera_.size);
  if (taken.is_3d != camera_.is_3d) return;  // The view is about to be reset.
  fitting_ = frame.params["view.span"].number() == 0;
  following_ = false;
  camera_.yaw = taken.yaw;
  camera_.pitch = taken.pitch;
  if (fitting_) return;
  camera_.center = taken.center;
  camera_.span = taken.span;
  auto_fit_.refit();
}

std::optional<CameraPose> Viewport::pose_to_record(const Params& params) const {
  if ((!was_moved_ && !replaces_recorded_camera) || (uses_take_ && is_keyed_)) return std::nullopt;
  if (params.has("view.yaw") != camera_.is_3d) return std::nullopt;
  Params shown = params;
  shown.set(own_view_params());
  return pose_of(shown);
}

void Viewport::fit() {
  if (is_keyed_ && !uses_take_) return use_camera_of_take();
  if (!fitting_) take_over_camera();
  fitting_ = true;
  following_ = false;
  auto_fit_.refit();
}

void Viewport::take_frames(Session& session) {
  undrawn_ = session.new_frames();
  const Player::Status& status = session.status();
  is_keyed_ = std::ranges::any_of(status.scene->tracks,
                                  [](const Track& track) { return is_camera_key(track.key); });
  const CameraPath& recorded = status.automation->signals.camera;
  recorded_until_ = recorded.empty() ? 0 : status.timeline.end;
  if (replaces_recorded_camera && !session.player().playing()) {
    replaces_recorded_camera = false;
    take_over_camera();
  }
  // If the gallery or Explore has replaced the viewport, the brush is released.
  if (!updated_) hold(session, std::nullopt);
  updated_ = false;
}

void Viewport::update(Session& session, ui::Rect place,
                      const std::function<void(const WorldView&)>& overlay) {
  const ImGuiIO& io = ImGui::GetIO();
  const Frame& frame = session.frame();
  const Area area = ui::area_of(place);
  const Size window = ui::area_of({{0, 0}, io.DisplaySize}).size;
  // An edit of a rule can change the dimensions too.
  const bool is_3d = frame.model->info().dimensions == 3;
  area_ = area;
  if (shown_scene_ != session.opened_count() || camera_.is_3d != is_3d) reset(session, window);
  keep_up_with_take(frame);
  const Size framed_before = camera_.framed();
  camera_.size = window;
  camera_.keep_up_with(frame, area.size);
  // A world that fills the frame has no margin to absorb a small change.
  if (camera_.framed() != framed_before || frame.drawing.fills || fills_) auto_fit_.refit();
  aspect_ = Style::of(frame.params).aspect;
  fills_ = frame.drawing.fills;
  updated_ = true;

  ui::begin_bar("viewport", place, {0, 0},
                ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::InvisibleButton("world", {std::max(1.0f, place.size().x), std::max(1.0f, place.size().y)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool pointed =
      (ImGui::IsItemHovered() || ImGui::IsItemActive()) && ImGui::IsMousePosValid();
  const bool pressed = pointed && ImGui::IsItemActive() && io.MouseDown[0];
  const Pixel pointer = pointed ? Pixel{io.MousePos.x - (place.min.x + place.max.x) / 2,
                                        (place.min.y + place.max.y) / 2 - io.MousePos.y}
                                : Pixel{};
  if (pointed && !is_for_visitors) move_camera(pointer);
  dim_around_frame(place);

  const std::vector<Tool> tools = tools_of(session.model());
  const Tool& chosen = tools[std::min(tool, tools.size() - 1)];
  const Vec3 at = camera_.point_at(pointer);
  const auto setting = [&](const char* key, float otherwise) {
    return session.params().has(key) ? session.params()[key].real() : otherwise;
  };
  const Brush brush{.tool = chosen.key,
                    .at = frame.drawing.tiles ? domain_of(frame.drawing).wrapped(at) : at,
                    .ray = camera_.ray_at(pointer),
                    .radius = setting("view.tool_radius", camera_.span / 20),
                    .strength = setting("view.tool_strength", 1),
                    .species = species};
  if (tools.front().key != rule::pointer_tool) {
    hover_.reset();
  } else if (pointed) {
    hover_ = {.tool = rule::hover_tool, .at = brush.at, .ray = brush.ray};
  }
  const bool picks = chosen.key == follow_key;
  use_tool(session, chosen, brush,
           pressed && !picks && chosen.key != select_key && chosen.key != inspect_key);
  if (picks && pressed && ImGui::IsItemActivated()) {
    follow(session, brush);
  } else if (following_ &&
             frame.step - followed_step_ >= (frame.device ? steps_between_fetches : 1)) {
    follow(session, std::nullopt);
  }
  if (pointed && shows_tool && has_ring(chosen, session.params()))
    draw_brush_circle(brush.radius * camera_.pixels_per_unit(), pressed);

  // The camera stays still while a tool is pressed, or the world would slide under the pointer.
  const float seconds = std::min(io.DeltaTime, 0.1f);
  moving_ = fitting_ && !pressed && auto_fit_.ease(camera_, camera_.fitted(frame), seconds);
  if (following_) {
    const Vec3 way = follow_goal_ - camera_.center;
    camera_.center = camera_.center + way * (1 - std::exp(-6 * seconds));
    moving_ = length(way) * camera_.pixels_per_unit() > 0.5f;
  }
  moving_ = moving_ || pressed;
  if (overlay) overlay({camera_, frame, place, pointed, pressed});
  ImGui::End();
}

void Viewport::feed_renderer(Notices& notices, const std::function<void(const Frame&)>& taken) {
  for (const auto& frame : std::exchange(undrawn_, {})) {
    const bool had_problem = renderer_.problem().has_value();
    keep_up_with_take(*frame);
    renderer_.set_frame(frame, camera_);
    if (const auto problem = renderer_.problem(); problem && !had_problem)
      notices.add(Notices::Tone::problem, "The particles cannot be drawn", *problem);
    taken(*frame);
  }
}

void Viewport::move_camera(Pixel pointer) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseWheel != 0) {
    camera_.zoom(std::pow(zoom_per_notch, io.MouseWheel), following_ ? Pixel{} : pointer);
    fitting_ = false;
    take_over_camera();
  }
  const bool dragged = ImGui::IsItemActive() && (io.MouseDown[1] || io.MouseDown[2]) &&
                       (io.MouseDelta.x != 0 || io.MouseDelta.y != 0);
  if (!dragged) return;
  take_over_camera();
  if (camera_.is_3d && !io.KeyShift) {
    camera_.orbit(-io.MouseDelta.x * degrees_per_pixel, io.MouseDelta.y * degrees_per_pixel);
  } else {
    camera_.pan({io.MouseDelta.x, -io.MouseDelta.y});
    fitting_ = following_ = false;
  }
}

void Viewport::use_tool(Session& session, const Tool& chosen, Brush brush, bool pressed) {
  const bool holds = pressed && chosen.is_force && session.player().playing();
  hold(session, holds ? std::optional(brush) : std::nullopt);
  if (!pressed || holds) return last_dab_.reset();

  // A dab is one application of the tool. Dabs come 60 times per second if the window is drawn that
  // often, and do not pile up behind a slow step.
  if (last_dab_ && (ImGui::GetTime() < next_dab_time_ || session.player().busy())) return;
  next_dab_time_ = std::max(next_dab_time_ + seconds_between_dabs, ImGui::GetTime());
  brush.begins = !last_dab_;
  brush.previous = last_dab_.value_or(brush.at);
  last_dab_ = brush.at;
  session.send(Dab{brush});
}

void Viewport::follow(Session& session, const std::optional<Brush>& from) {
  if (from) followed_ = std::make_shared<Followed>();
  if (followed_->asked) return;
  followed_->asked = true;
  followed_step_ = session.frame().step;
  const Drawing& drawing = session.frame().drawing;
  session.player().post(
      [followed = followed_, from, domain = domain_of(drawing)](History& history) {
        const ParticleStore& particles = history.world().particles;
        if (from) followed->tracker.emplace(particles, *from, domain);
        followed->tracker.value().update(particles);
      },
      [this, &session, followed = followed_, from] {
        followed->asked = false;
        if (followed != followed_ || (!following_ && !from)) return;
        following_ = !followed->tracker.value().lost();
        if (!following_) return;
        const Drawing& now = session.frame().drawing;
        const Domain domain = domain_of(now);
        follow_goal_ = domain.wrapped(followed->tracker.value().position());
        // The camera crosses a wrapped edge with the creature, instead of sweeping back over the
        // world.
        if (domain.wraps() && (now.tiles || !from))
          camera_.center = follow_goal_ - domain.minimum_image(follow_goal_ - camera_.center);
        fitting_ = false;
        take_over_camera();
      },
      Player::Urgency::background);
}

void Viewport::dim_around_frame(ui::Rect place) const {
  using namespace ui;
  if (!aspect_) return;
  const Size frame = camera_.framed();
  const ImVec2 margin{std::floor((place.size().x - static_cast<float>(frame.width)) / 2),
                      std::floor((place.size().y - static_cast<float>(frame.height)) / 2)};
  const Rect inside{place.min + margin, place.max - margin};
  const bool is_upright = margin.x > margin.y;
  const ImVec2 first_end =
      is_upright ? ImVec2(inside.min.x, place.max.y) : ImVec2(place.max.x, inside.min.y);
  const ImVec2 second_start =
      is_upright ? ImVec2(inside.max.x, place.min.y) : ImVec2(place.min.x, inside.max.y);
  canvas().AddRectFilled(place.min, first_end, color::overlay);
  canvas().AddRectFilled(second_start, place.max, color::overlay);
  canvas().AddRect(inside.min - ImVec2(1, 1), inside.max + ImVec2(1, 1), color::hovered);
}

Size Viewport::picture_size() const {
  if (!aspect_) return camera_.framed();
  return size_with_aspect(*aspect_, std::min(camera_.size.width, camera_.size.height));
}

Camera Viewport::camera_for(Size picture) const {
  // Beyond the whole view of a world that fills it, there would be empty bars.
  return camera_.resized(picture, !aspect_ && fills_);
}

std::vector<Change> Viewport::exact_view_params(Size picture) const {
  return (aspect_ ? camera_ : camera_for(picture).unframed()).as_params();
}

std::vector<Change> Viewport::moving_view_params(Size picture) const {
  return fitting_ ? own_view_params() : exact_view_params(picture);
}

Image Viewport::capture(Size size, bool transparent, std::shared_ptr<const Frame> frame_override) {
  return renderer_.capture(camera_for(size), transparent, std::move(frame_override));
}

std::vector<Change> Viewport::view_params() const {
  return uses_take_ && is_keyed_ ? std::vector<Change>() : own_view_params();
}

std::vector<Change> Viewport::own_view_params() const {
  std::vector<Change> changes = camera_.as_params();
  if (fitting_)
    changes.insert(changes.end(),
                   {{"view.span", 0}, {"view.center", Value::List(camera_.is_3d ? 3 : 2, 0)}});
  return changes;
}

void Viewport::hold(Session& session, const std::optional<Brush>& brush) {
  // A restart or an undo takes the brush out of the world.
  if (epoch_ != session.frame().epoch) held_.reset();
  epoch_ = session.frame().epoch;
  if (held_ != brush) session.send(HoldBrush{brush});
  held_ = brush;
}

}  // namespace motes
