#include "app/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace motes {

std::string choice_label(const Param& param, std::string choice) {
  for (std::size_t i = 0; i < param.choice_labels.size(); ++i) {
    if (param.choices.at(i) == choice) return param.choice_labels[i];
  }
  std::replace_if(
      choice.begin(), choice.end(), [](char letter) { return letter == '_' || letter == '-'; },
      ' ');
  if (!choice.empty() && choice[0] >= 'a' && choice[0] <= 'z')
    choice[0] = static_cast<char>(choice[0] - 'a' + 'A');
  return choice;
}

std::string shown_value(const Param& param, const Value& value) {
  if (value.is_flag()) return value.flag() ? "on" : "off";
  if (value.is_text())
    return param.kind == Kind::choice ? choice_label(param, value.text()) : value.text();
  if (!value.is_number()) return value.is_list() && value.list().empty() ? "none" : "the preset's";
  if (param.kind == Kind::integer) return shortest(value.number());
  const std::string digits = fmt::format("{:.4g}", value.number());
  return digits.size() > 7 ? fmt::format("{:.2g}", value.number()) : digits;
}

std::string title_of(const Scene& scene) {
  return scene.name.empty() ? scene.model->info().title : scene.name;
}

std::string event_text(const Event& event, const Params& params) {
  std::vector<std::string> parts;
  for (const Change& change : event.changes) {
    const Param& param = params.declaration(change.key);
    parts.push_back(param.label + ": " + shown_value(param, change.value));
  }
  return joined(parts);
}

std::string clock_text(double seconds) {
  const auto tenths = static_cast<std::uint64_t>(10 * seconds + 1e-6);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace motes
