#include "app/panels/viewport.hpp"

#include <algorithm>
#include "models/rule/rule.hpp"

namespace motes {
namespace {

const char* const follow_key = "follow";
/// Following a creature on the GPU means fetching all particles.
constexpr double seconds_between_dabs = 1.0 / 60;
constexpr std::uint64_t steps_between_fetches = 6;
constexpr float zoom_per_notch = 1.15f;
constexpr float degrees_per_pixel = 0.3f;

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
  std::vector<Tool> tools = model.info().tools;
  tools.push_back(
      {.key = follow_key,
       .label = "Follow",
       .icon = Tool::Icon::follow,
       .help = "Click a creature and the camera stays on it. Pan or press F to let go."});
  return tools;
}

void Viewport::reset(const Session& session, Size window, Size crop) {
  shown_scene_ = session.opened_count();
  const Frame& frame = session.frame();
  camera_ = Camera::of(frame, window);
  fitting_ = frame.params["view.span"].number() == 0;
  if (fitting_) camera_ = camera_.fitted(frame, crop);
  auto_fit_.refit();
  following_ = false;
  tool = 0;
  held_.reset();
  hover_.reset();
}

void Viewport::fit() {
  fitting_ = true;
  following_ = false;
  auto_fit_.refit();
}

void Viewport::take_frames(Session& session) {
  undrawn_ = session.new_frames();
  camera_.flipped = is_flipped(session.frame().params);
  // If the gallery or Explore has replaced the viewport, the brush is released.
  if (!updated_) hold(session, std::nullopt);
  updated_ = false;
}

void Viewport::update(Session& session, ui::Rect place) {
  const ImGuiIO& io = ImGui::GetIO();
  const Frame& frame = session.frame();
  const Area area = ui::area_of(place);
  const Size window = ui::area_of({{0, 0}, io.DisplaySize}).size;
  // An edit of a rule can change the dimensions too.
  const bool is_3d = frame.model->info().dimensions == 3;
  if (shown_scene_ != session.opened_count() || camera_.is_3d != is_3d)
    reset(session, window, area.size);
  if (area.size != area_.size) auto_fit_.refit();
  area_ = area;
  camera_.size = window;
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
  if (pointed) move_camera(pointer);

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
  use_tool(session, chosen, brush, pressed && !picks);
  if (picks && pressed && ImGui::IsItemActivated()) {
    follow(session, brush);
  } else if (following_ &&
             frame.step - followed_step_ >= (frame.device ? steps_between_fetches : 1)) {
    follow(session, std::nullopt);
  }
  if (pointed && chosen.shows_reach)
    draw_brush_circle(brush.radius * camera_.pixels_per_unit(), pressed);
  ImGui::End();

  // The camera stays still while a tool is pressed, or the world would slide under the pointer.
  const float seconds = std::min(io.DeltaTime, 0.1f);
  moving_ =
      fitting_ && !pressed && auto_fit_.ease(camera_, camera_.fitted(frame, area.size), seconds);
  if (following_) {
    const Vec3 way = follow_goal_ - camera_.center;
    camera_.center = camera_.center + way * (1 - std::exp(-6 * seconds));
    moving_ = length(way) * camera_.pixels_per_unit() > 0.5f;
  }
  moving_ = moving_ || pressed;
}

void Viewport::feed_renderer(Notices& notices, const std::function<void(const Frame&)>& taken) {
  for (const auto& frame : std::exchange(undrawn_, {})) {
    const bool had_problem = renderer_.problem().has_value();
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
  }
  const bool dragged = ImGui::IsItemActive() && (io.MouseDown[1] || io.MouseDown[2]) &&
                       (io.MouseDelta.x != 0 || io.MouseDelta.y != 0);
  if (!dragged) return;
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
      },
      Player::Urgency::background);
}

Image Viewport::capture(std::optional<Size> size, bool transparent,
                        std::shared_ptr<const Frame> frame_override) {
  Camera camera = camera_;
  camera.size = size.value_or(camera_.size);
  return renderer_.capture(camera, transparent, std::move(frame_override));
}

std::vector<Change> Viewport::view_params() const {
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
