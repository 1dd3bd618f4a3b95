#include "app/panels/explorer.hpp"

#include <fmt/core.h>

#include "app/panels/side_panel.hpp"
#include "app/ui/icons.hpp"

namespace motes {
namespace {

using namespace ui;

}  // namespace

void Explorer::use_model_of(const Scene& scene) {
  if (std::exchange(model_, scene.model) != scene.model) straying_.locked = usual_locks(*model_);
}

void Explorer::show() {
  shown_ = true;
  const Scene& scene = session_.scene();
  if (!generations_.empty() && model_ == scene.model &&
      (last_opened_ == scene.params || generations_.front().parent.params == scene.params))
    return raise();
  use_model_of(scene);
  generations_.clear();
  breed(scene);
}

void Explorer::hide() {
  shown_ = false;
  nursery_.reset();
  grid_.clear();
  if (surprise_canceled_) *std::exchange(surprise_canceled_, nullptr) = true;
}

void Explorer::breed(Scene parent) {
  while (generations_.size() > current_ + 1) generations_.pop_back();
  generations_.push_back({std::move(parent)});
  current_ = generations_.size() - 1;
  raise();
}

void Explorer::raise() {
  if (surprise_canceled_) *std::exchange(surprise_canceled_, nullptr) = true;
  const Generation& generation = generations_[current_];
  nursery_.emplace(generation.parent, straying_, fresh_random(), generation.litter, wake_window);
  grid_.clear();
}

void Explorer::turn(int generations) {
  const auto wanted = static_cast<std::size_t>(static_cast<std::ptrdiff_t>(current_) + generations);
  if (wanted >= generations_.size()) return;
  current_ = wanted;
  raise();
}

void Explorer::open(Scene scene) {
  last_opened_ = scene.params;
  session_.open(std::move(scene));
  session_.player().set_playing(true);
  hide();
}

void Explorer::open_choice() {
  const Generation& generation = generations_[current_];
  const auto pointed = grid_.pointed();
  if (const std::optional<Scene>& variant = pointed ? generation.litter[*pointed] : std::nullopt)
    return open(*variant);
  current_ > 0 ? open(generation.parent) : hide();
}

void Explorer::surprise() {
  if (surprise_canceled_) return;
  const Scene like = shown_ ? generations_[current_].parent : session_.scene();
  if (model_ != like.model) generations_.clear();
  use_model_of(like);
  nursery_.reset();
  const auto canceled = surprise_canceled_ = std::make_shared<std::atomic<bool>>();
  const auto found = std::make_shared<std::optional<Scene>>();
  session_.notices().add(Notices::Tone::event, "Looking for something lively…");
  worker_.post(
      [=, locked = straying_.locked] {
        *found = motes::surprise(like, locked, fresh_random(), [&] { return canceled->load(); });
      },
      [this, canceled, found](const std::optional<std::string>& failure) {
        session_.notices().remove("Looking for something lively…");
        if (*canceled) return;
        surprise_canceled_.reset();
        if (*found) {
          generations_.clear();
          return open(**found);
        }
        session_.notices().add(Notices::Tone::problem, "Nothing lively came up",
                               failure.value_or("Unlock more of the parameters in Explore."));
        if (shown_) raise();
      });
}

void Explorer::update(Rect place) {
  const float divide = std::max(place.min.x, place.max.x - px(SidePanel::width));
  if (nursery_) {
    auto reports = nursery_->take_reports(grid_.pointed());
    for (std::size_t i = 0; i < reports.size(); ++i) {
      if (reports[i].scene || reports[i].rejected > 0)
        generations_[current_].litter[i] = reports[i].scene;
    }
    grid_.take(std::move(reports));
  }
  const auto choice = grid_.update({place.min, {divide, place.max.y}});
  draw_panel({{divide, place.min.y}, place.max});
  if (!shown_) return;
  if (const auto variant = choice ? generations_[current_].litter[choice->index] : std::nullopt) {
    choice->opens ? open(*variant) : breed(*variant);
  } else if (litter_is_stale_ && !ImGui::IsAnyItemActive()) {
    generations_[current_].litter = {};
    litter_is_stale_ = false;
    raise();
  }
}

void Explorer::draw_locks() {
  const Params params = generations_[current_].parent.settled_params();
  std::string group;
  for (const Param& param : params.table()) {
    if (!can_vary(param, params)) continue;
    if (std::exchange(group, param.group) != param.group) {
      const Typeface small(Font::small);
      ImGui::Dummy({0, px(2)});
      text(group, color::dim);
    }
    const bool locked = straying_.locked.contains(param.key);
    const auto pointed = grid_.pointed();
    const std::optional<Scene>& variant =
        pointed ? generations_[current_].litter[*pointed] : std::nullopt;
    const Value& value = params[param.key];
    std::string note = value.is_list() ? "" : shown_value(param, value);
    if (variant && variant->params[param.key] != value)
      note = value.is_list()
                 ? "changed"
                 : fmt::format("{}  to  {}", note, shown_value(param, variant->params[param.key]));
    if (menu_row(std::string(locked ? icon::locked : icon::unlocked) + "   " + param.label, false,
                 note, locked ? color::faint : color::text)) {
      locked ? void(straying_.locked.erase(param.key)) : void(straying_.locked.insert(param.key));
      litter_is_stale_ = true;
    }
    tooltip(param.label, param.help, locked ? "Click to let it vary" : "Click to lock it");
  }
}

void Explorer::draw_panel(Rect place) {
  begin_bar("explorer", place, {px(14), px(12)}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float right = ImGui::GetWindowContentRegionMax().x;
  screen_title("Explore");
  ImGui::SameLine(right - px(80));
  const bool closes = icon_button(icon::cross, false, 30, "Close");
  paragraph(
      "Click the one you like best, and it becomes the parent of the next nine. Enter opens the "
      "one under the pointer at full size.");
  ImGui::Spacing();
  const auto turn_button = [&](const char* icon, bool possible, int by, const char* hint,
                               const char* keys) {
    ImGui::BeginDisabled(!possible);
    if (icon_button(icon)) turn(by);
    tooltip(hint, "", keys);
    ImGui::EndDisabled();
    ImGui::SameLine();
  };
  turn_button(icon::back, current_ > 0, -1, "The generation before", "Left");
  turn_button(icon::closed, current_ + 1 < generations_.size(), 1, "The generation after", "Right");
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(7));
  text(fitted(
           fmt::format("Generation {} of {}", current_ + 1, title_of(generations_.front().parent)),
           right - px(90)),
       color::soft);

  const Param distance{.key = "stray",
                       .label = "Stray",
                       .initial = Straying().distance,
                       .limits = {0, 1},
                       .slider = {0.02, 1},
                       .help = "How far the variants are from their parent. At 1 they are random."};
  if (const auto value = editor_.edit(distance, straying_.distance, distance.initial);
      value && value->is_number()) {
    straying_.distance = std::clamp(value->number(), 0.0, 1.0);
    litter_is_stale_ = true;
  }
  ImGui::Spacing();
  const float half = (right - px(20)) / 2;
  if (ImGui::Button((std::string(icon::restart) + "  Nine others").c_str(), {half, 0}))
    litter_is_stale_ = true;
  tooltip("New variants of the same parent");
  ImGui::SameLine();
  if (primary_button((std::string(icon::wand) + "  Surprise me").c_str(), half)) surprise();
  tooltip("Opens random settings that have proved lively.", "Locked parameters stay as they are.",
          "S");
  if (section("What may vary", true)) draw_locks();
  ImGui::End();
  if (closes) hide();
}

}  // namespace motes
