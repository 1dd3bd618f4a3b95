#include "app/creatures/stamp_tool.hpp"

#include <algorithm>

#include "app/session/wording.hpp"
#include "core/creatures/body.hpp"
#include "core/text.hpp"
#include "io/stamps.hpp"
#include "motes/roles.hpp"
#include "play/creature_actions.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr Size stamp_thumbnail_size{256, 256};
constexpr std::size_t max_preview_dots = 3000;

/// "A", "A and B", "A, B and C", or "A, B, C and 4 more".
std::string short_list_of(std::vector<std::string> labels) {
  constexpr std::size_t max_named = 4;
  std::string last = labels.back();
  if (labels.size() > max_named) last = std::to_string(labels.size() - max_named + 1) + " more";
  labels.resize(std::min(labels.size(), max_named) - 1);
  return labels.empty() ? last : joined(labels) + " and " + last;
}

/// A wide button with a title and an explanation.
bool choice_button(const char* title, const std::string& explanation, bool is_advised = false) {
  const float width = ImGui::GetContentRegionAvail().x;
  const float text_width = width - px(28);
  const std::string words = drawable(explanation);
  const float height = ImGui::CalcTextSize(words.c_str(), nullptr, false, text_width).y + px(40);
  const bool pressed = ImGui::InvisibleButton(title, {width, height});
  const Rect box = last_item();
  canvas().AddRectFilled(box.min, box.max, ImGui::IsItemHovered() ? color::hovered : color::field,
                         px(7));
  if (is_advised) canvas().AddRect(box.min, box.max, color::accent, px(7), 0, px(1));
  canvas().AddText(nullptr, 0, box.min + ImVec2(px(14), px(30)), color::soft, words.c_str(),
                   nullptr, text_width);
  const ScopedFont bold(Font::bold);
  canvas().AddText(box.min + ImVec2(px(14), px(10)), color::text, title);
  return pressed;
}

}  // namespace

Image thumbnail_of(const Stamp& stamp, Viewport& viewport) {
  World world = stamp.world();
  world.params.set("view.trail", 0);
  const std::shared_ptr<Frame> frame = FrameMaker().make(*stamp.scene.model, world);
  frame->drawing.below.clear();
  frame->drawing.above.clear();
  frame->drawing.tiles = false;

  Camera camera = viewport.camera();
  camera.size = stamp_thumbnail_size;
  camera.frame_size = {};
  camera.is_3d = is_3d(stamp.scene.model->info());
  if (!camera.is_3d) camera.yaw = camera.pitch = camera.turn = 0;
  const std::vector<Vec3> offsets = stamp.offsets();
  camera.center = stamp.particles.position(0) - offsets.front();
  const Vec3 size = Body::bounds_of(offsets).size();
  const float across = camera.is_3d ? length(size) : std::max(size.x, size.y);
  camera.span = std::clamp(1.15f * across + 8 * frame->drawing.sprites.radius, 1e-9f, 1e30f);
  return viewport.picture_of(frame, camera);
}

void StampTool::hold(Stamp stamp) {
  put_away();
  const std::shared_ptr<Frame> frame = FrameMaker().make(*stamp.scene.model, stamp.world());
  const Sprites& sprites = frame->drawing.sprites;
  const std::vector<Vec3> offsets = stamp.offsets();
  const std::size_t dots = std::min(offsets.size(), max_preview_dots);
  for (std::size_t i = 0; i < dots; ++i) {
    const std::size_t row = i * offsets.size() / dots;
    std::size_t entry = sprites.palette.size() / 2;
    if (sprites.tint == Sprites::Tint::index)
      entry = static_cast<std::size_t>(frame->particles[sprites.column][row]);
    const Color color = sprites.palette.empty() ? Color{255, 255, 255}
                                                : sprites.palette[entry % sprites.palette.size()];
    preview_.push_back({offsets[row], packed(color.with_alpha(215))});
  }
  stamp_ = std::make_shared<const Stamp>(std::move(stamp));
}

void StampTool::put_away() {
  stamp_ = nullptr;
  preview_.clear();
  was_answered_ = false;
}

void StampTool::update(const WorldView& view) {
  if (!stamp_ || (!view.pointed && !question_)) return;
  const Vec3 at =
      question_ ? question_->at : view.to_world(ImGui::GetIO().MousePos, view.camera.center);
  const float scale = scale_of(*stamp_, session_.model(), view.frame.drawing);
  const float radius = std::clamp(view.frame.drawing.sprites.radius * view.camera.pixels_per_unit(),
                                  px(3) / 2, px(40));
  for (const Dot& dot : preview_) {
    view.for_each_image(at + dot.offset * scale,
                        [&](ImVec2 place) { canvas().AddCircleFilled(place, radius, dot.color); });
  }
  if (question_ || !view.pressed || !ImGui::IsMouseClicked(0)) return;
  const bool keeps_stamp = ImGui::GetIO().KeyShift;
  const StampFit fit = fit_of(*stamp_, session_.model(), view.frame.params);
  if (fit.is_at_home() || was_answered_) return place(at, Bring::nothing, keeps_stamp);
  thumbnail_.emplace(thumbnail_of(*stamp_, viewport_));
  question_ = Question{at, keeps_stamp, fit};
}

void StampTool::place(Vec3 at, Bring bring, bool keeps_stamp) {
  selection_.select([stamp = stamp_, at, bring, gesture = session_.gesture()](History& history) {
    return place_stamp(history, *stamp, at, bring, gesture);
  });
  was_answered_ = true;
  if (!keeps_stamp) put_away();
}

std::optional<Bring> StampTool::draw_choices(const StampFit& fit) {
  const std::string shared = fit.differences.empty() ? "" : short_list_of(fit.differences);
  std::optional<Bring> chosen;
  if (fit.lacks_species) {
    const std::string caution =
        shared.empty() ? "" : " The creature gets this scene's " + shared + ", and may fall apart.";
    if (choice_button("Bring its species",
                      "They join the species here, which go on as before." + caution, true))
      chosen = Bring::species;
  }
  if (fit.can_take_rules &&
      choice_button(fit.lacks_species ? "Bring its species and its rules" : "Bring its rules",
                    "It lives as it did at home. All other particles take on its " + shared + ".",
                    !fit.lacks_species))
    chosen = Bring::rules;
  if (choice_button("Bring only the particles", "They obey this scene's rules from now on."))
    chosen = Bring::nothing;
  return chosen;
}

void StampTool::draw_question() {
  if (question_ && !ImGui::IsPopupOpen("stamp")) ImGui::OpenPopup("stamp");
  if (!begin_dialog("stamp", "This creature lives by other rules", px(520))) return;
  bool closes = !question_ || !stamp_ || escape_pressed();
  if (!closes) {
    ImGui::Dummy({px(64), px(64)});
    canvas().AddImageRounded(texture_id(thumbnail_.value().texture()), last_item().min,
                             last_item().max, {0, 1}, {1, 0}, IM_COL32_WHITE, px(8));
    ImGui::SameLine(0, px(14));
    ImGui::BeginGroup();
    ImGui::Dummy({0, px(7)});
    text(fitted(title_of(stamp_->scene), ImGui::GetContentRegionAvail().x));
    text(
        stamp_->scene.model->info().title + "  ·  " + particle_count_text(stamp_->particles.size()),
        color::dim);
    ImGui::EndGroup();
    ImGui::Spacing();
    if (const auto bring = draw_choices(question_->fit)) {
      place(question_->at, *bring, question_->keeps_stamp);
      closes = true;
    }
    if (choice_button("Open it in its own scene", "It is alone there. Undo leads back here.") &&
        stamp_) {
      session_.open(document_of(*stamp_));
      put_away();
      closes = true;
    }
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - px(96));
    closes = ImGui::Button("Cancel", {px(96), 0}) || closes;
  }
  if (closes) ImGui::CloseCurrentPopup();
  if (closes) question_.reset();
  ImGui::EndPopup();
}

}  // namespace motes
