#include "app/panels/param_editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/aspect_picker.hpp"
#include "app/panels/palette_picker.hpp"
#include "app/session/wording.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "explore/slider_scale.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float label_width = 126;
constexpr float field_width = 64;
constexpr float reset_width = 18;
constexpr std::size_t max_items_shown = 40;

bool is_short_vector(const Param& param) {
  return param.kind == Kind::list && param.parts.size() == 1 &&
         param.parts[0].kind <= Kind::integer && param.length.min == param.length.max &&
         param.length.max <= 3;
}

/// A small button at the right end of the row.
bool end_button(const char* icon, const std::string& hint) {
  const ScopedFont small(Font::small);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - px(reset_width + 1));
  const bool pressed = icon_button(icon, false, reset_width + 4);
  tooltip(hint);
  return pressed;
}

/// Returns whether the details below it are shown.
bool fold_button() {
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("fold"));
  if (ImGui::Button(open ? "Hide###fold" : "Edit###fold")) open = !open;
  return open;
}

}  // namespace

bool ParamEditor::reset_button(const Param& param, const Value& value, const Value& baseline) {
  return value != baseline && end_button(icon::reset, "Reset to " + shown_value(param, baseline));
}

float ParamEditor::label_end() { return ImGui::GetStyle().WindowPadding.x + px(label_width); }

float ParamEditor::label(const Param& param) {
  const float left = ImGui::GetCursorPosX();
  const float right = ImGui::GetWindowContentRegionMax().x;
  const float width = label_end() - left;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("label", {width, ImGui::GetFrameHeight()});
  ImGui::GetWindowDrawList()->AddText({corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
                                      color::soft, fitted(param.label, width).c_str());
  std::string details = param.unit.empty() ? param.key : param.key + ", in " + param.unit;
  if (param.restarts) details += "; restarts the scene";
  tooltip(param.label, param.help, details);
  ImGui::SameLine(0, 0);
  return std::max(px(40), right - left - width - px(reset_width + 2));
}

std::optional<Value> ParamEditor::edit_typed(const Param& param, double value, float width) {
  const auto typed = fields_.edit("##typed", shown_value(param, value), shortest(value), width);
  if (!typed || trimmed(*typed).empty()) return std::nullopt;
  // A comma groups thousands in a whole number, and is a decimal mark in any other.
  std::string digits = *typed;
  if (param.kind == Kind::integer && digits.size() > 4 && digits[digits.size() - 4] == ',')
    std::erase(digits, ',');
  std::replace(digits.begin(), digits.end(), ',', '.');
  const auto number = parse_number(digits);
  return number ? Value(*number) : Value(*typed);
}

std::optional<Value> ParamEditor::edit_number(const Param& param, double value, double baseline,
                                              float width) {
  if (param.slider.max <= param.slider.min) return edit_typed(param, value, width);
  const SliderScale scale(param, baseline);
  const ImGuiID slider = ImGui::GetID("slider");
  const bool pending = dragged_ && dragged_slider_ == slider;
  if (pending) value = *dragged_;

  std::optional<Value> result;
  float place = scale.place_of(value);
  if (slider_track("slider", place, scale.logarithmic ? 0 : scale.place_of(0),
                   width - px(field_width + 4), is_driven_ ? color::caution : color::accent)) {
    const double moved =
        param.kind == Kind::integer ? std::round(scale.value_at(place)) : scale.value_at(place);
    if (param.restarts) {
      dragged_ = moved;
      dragged_slider_ = slider;
    } else if (moved != value) {
      result = moved;
    }
  } else if (pending && !ImGui::IsItemActive()) {
    result = *dragged_;
    dragged_.reset();
  }
  tooltip(param.label, param.help);
  ImGui::SameLine(0, px(4));
  const auto typed = edit_typed(param, value, px(field_width));
  return typed ? typed : result;
}

std::optional<Value> ParamEditor::edit_plain(const Param& param, const Value& value,
                                             const Value& baseline, float width) {
  std::optional<Value> result;
  if (param.kind == Kind::toggle) {
    if (bool on = value.flag(); toggle("toggle", on)) result = on;
    tooltip(param.label, param.help);
  } else if (param.kind == Kind::color) {
    if (Color tint = color_of(value);
        color_swatch("color", tint, {px(48), ImGui::GetFrameHeight()}))
      result = tint.hex();
  } else if (param.kind == Kind::palette) {
    result = pick_palette(value, width);
  } else if (param.kind == Kind::aspect) {
    result = pick_aspect(value, width);
  } else if (param.kind == Kind::text) {
    if (std::string words = value.text(); text_field("##text", words, width, 0, 2)) result = words;
  } else if (param.kind == Kind::choice) {
    if (!begin_dropdown("choice", choice_label(param, value.text()), width)) return result;
    for (const std::string& choice : param.choices) {
      if (menu_row(choice_label(param, choice), choice == value.text())) result = choice;
    }
    ImGui::EndPopup();
  } else if (param.kind == Kind::list) {
    const auto count = static_cast<float>(value.list().size());
    for (std::size_t i = 0; i < value.list().size(); ++i) {
      if (i > 0) ImGui::SameLine(0, px(4));
      ImGui::PushID(static_cast<int>(i));
      const auto item =
          edit_typed(param.parts[0], value[i].number(), (width + px(4)) / count - px(4));
      ImGui::PopID();
      if (item) result = value.with(i, *item);
    }
  } else {
    result = edit_number(param, value.number(), baseline.number(), width);
  }
  return result;
}

std::optional<Value> ParamEditor::edit_record(const Param& param, const Value& value,
                                              const Value& baseline) {
  std::optional<Value> result;
  ImGui::Indent();
  for (const Param& field : param.parts) {
    Param part = field;
    part.key = param.key + "." + field.key;
    if (const auto edited = edit(part, value.at(field.key), baseline.at(field.key)))
      result = value.with(field.key, *edited);
  }
  ImGui::Unindent();
  return result;
}

std::optional<Value> ParamEditor::edit_list(const Param& param, const Value& value,
                                            const Value& baseline) {
  std::optional<Value> result;
  const Value::List& items = value.list();
  const auto size = static_cast<double>(items.size());
  const bool grows = param.length.min != param.length.max;
  if (grows) {
    label(param);
    const bool adds = items.empty() || !param.all_or_none;
    if (adds && ImGui::Button((std::string(icon::plus) + "  Add").c_str()) &&
        size < param.length.max) {
      Value::List longer = items;
      longer.push_back(param.parts[0].validated(param.parts[0].initial));
      result = longer;
    }
    if (!items.empty() && param.length.min == 0) {
      if (adds) ImGui::SameLine();
      if (ImGui::Button("Clear")) result = Value::List();
    }
    if (reset_button(param, value, baseline)) result = baseline;
  }
  for (std::size_t i = 0; i < std::min(items.size(), max_items_shown); ++i) {
    Param item = param.parts[i % param.parts.size()];
    if (param.parts.size() == 1)
      item.label = fmt::format("{} {}", item.label.empty() ? param.label : item.label, i + 1);
    if (item.help.empty()) item.help = param.help;
    item.key = fmt::format("{}[{}]", param.key, i);
    // An item that can be removed has that button in place of a reset.
    const Value original = i < baseline.list().size() ? baseline[i] : item.validated(item.initial);
    const bool removable = grows && !param.all_or_none && size > param.length.min;
    if (const auto edited = edit(item, items[i], original, removable)) {
      Value::List changed = items;
      changed[i] = *edited;
      std::erase(changed, Value());
      result = changed;
    }
  }
  if (items.size() > max_items_shown)
    text(fmt::format("and {} more", items.size() - max_items_shown), color::dim);
  return result;
}

std::optional<Value> ParamEditor::edit(const Param& param, const Value& value,
                                       const Value& baseline, bool removable) {
  ImGui::PushID(param.key.c_str());
  std::optional<Value> result;
  if (param.kind == Kind::list && !is_short_vector(param)) {
    result = edit_list(param, value, baseline);
  } else {
    if (param.kind != Kind::record) begin_row(param.key);
    const float width = label(param);
    bool unfolded = false;
    if (param.kind == Kind::record) {
      unfolded = fold_button();
    } else {
      result = edit_plain(param, value, baseline, width);
    }
    if (removable) {
      if (end_button(icon::cross, "Remove")) result = Value();
    } else if (!is_driven_ && reset_button(param, value, baseline)) {
      result = baseline;
    }
    is_driven_ = false;
    if (unfolded && !result) result = edit_record(param, value, baseline);
  }
  ImGui::PopID();
  return result;
}

}  // namespace motes
