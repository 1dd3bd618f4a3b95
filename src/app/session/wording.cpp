#include "app/session/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "app/ui/text.hpp"
#include "core/key_path.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

/// The label of the part that a path such as `[1].inflow` leads to within a parameter.
std::string label_of_part(const Param& param, std::string label, const std::string& path) {
  static const std::regex next_part(R"(^\[(\d{1,9})\]|^\.(\w+))");
  std::smatch match;
  if (param.parts.empty() || !std::regex_search(path, match, next_part)) return label + path;
  if (match[2].matched) {
    for (const Param& field : param.parts) {
      if (field.key == match[2])
        return label_of_part(field, label + ": " + field.label, match.suffix());
    }
    return label + path;
  }
  const std::size_t index = std::stoul(match[1]);
  const Param& item = param.parts[index % param.parts.size()];
  // An item's own label takes the place of the list's, as it does in the panel.
  if (!item.label.empty() && label.ends_with(param.label))
    label.replace(label.size() - param.label.size(), param.label.size(), item.label);
  if (param.parts.size() == 1) label += fmt::format(" {}", index + 1);
  return label_of_part(item.parts.empty() && param.kind == Kind::matrix ? param : item, label,
                       match.suffix());
}

}  // namespace

std::string with_labels(const std::string& message, const ParamTable& table) {
  // Quoted text is the user's own. It is matched only to be passed over.
  static const std::regex word(
      R"("[^"]{0,200}"|((?:view\.|--)?\w{1,80})((?:\[\d{1,9}\](?:\.\w{1,80})?){0,8}))");
  std::string result;
  std::string rest = message;
  for (std::smatch match; std::regex_search(rest, match, word); rest = match.suffix()) {
    const std::string key = match[1];
    const auto param = std::find_if(table.begin(), table.end(),
                                    [&](const Param& each) { return each.key == key; });
    // Within a sentence, a key such as "walls" is just a word.
    const bool is_name =
        result.empty() || match[2].length() > 0 || key.find_first_of("_.") != std::string::npos;
    result += match.prefix();
    result += param != table.end() && is_name && !param->label.empty()
                  ? label_of_part(*param, param->label, match[2])
                  : match.str();
  }
  return result + rest;
}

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
  // A field holds seven characters: enough to write "4e-05" as 0.00004.
  if (digits.substr(1) == "e-05") return fmt::format("{:.5f}", value.number());
  return digits.size() > 7 ? fmt::format("{:.2g}", value.number()) : digits;
}

std::string title_of(const Scene& scene) {
  return scene.name.empty() ? scene.model->info().title : ui::shortened(scene.name, 120);
}

std::string event_text(const Event& event, const Params& params) {
  std::vector<std::string> parts;
  for (const Change& change : event.changes) {
    const Param& param = params.declaration(change.key);
    const std::string place = change.key.substr(param.key.size());  // Of a path, such as "[0][2]".
    parts.push_back(param.label + place + ": " +
                    shown_value(part_at(param, change.key), change.value));
  }
  return joined(parts);
}

std::string particle_count_text(std::size_t count) {
  return with_commas(count) + (count == 1 ? " particle" : " particles");
}

std::string clock_text(double seconds) {
  const auto tenths = static_cast<std::uint64_t>(10 * seconds + 1e-6);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace motes
