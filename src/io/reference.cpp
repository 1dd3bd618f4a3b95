#include "io/reference.hpp"

#include <fmt/core.h>

#include <array>

#include "core/aspect.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

constexpr std::array kind_names{"number", "integer", "toggle", "choice",  "text",  "color",
                                "list",   "record",  "matrix", "palette", "aspect"};

Value value_of(const Param& param) {
  Value::Record fields{{"key", param.key},
                       {"label", param.label},
                       {"type", kind_names.at(static_cast<std::size_t>(param.kind))},
                       {"unit", param.unit},
                       {"default", param.validated(param.initial)}};
  if (param.kind == Kind::number || param.kind == Kind::integer) {
    fields.emplace_back("range", Value::List{param.limits.min, param.limits.max});
    if (param.slider.max > param.slider.min)
      fields.emplace_back("slider", Value::List{param.slider.min, param.slider.max});
  }
  if (!param.choices.empty())
    fields.emplace_back("choices", Value::List(param.choices.begin(), param.choices.end()));
  fields.emplace_back("allowed", allowed_values(param));
  fields.emplace_back("restarts", param.restarts);
  fields.emplace_back("help", param.help);
  return fields;
}

}  // namespace

std::string allowed_values(const Param& param) {
  switch (param.kind) {
    case Kind::number: return span_text(param.limits);
    case Kind::integer: return "whole, " + span_text(param.limits);
    case Kind::toggle: return "true, false";
    case Kind::choice: return joined(param.choices);
    case Kind::text: return fmt::format("up to {} characters", param.limits.max);
    case Kind::color: return "#RRGGBB";
    case Kind::list:
      return fmt::format("list of {} ({})", span_text(param.length),
                         allowed_values(param.parts[0]));
    case Kind::matrix:
      return fmt::format("square, {} rows ({})", span_text(param.length),
                         allowed_values(param.parts[0]));
    case Kind::palette:
      return fmt::format("{}, or list of {} (#RRGGBB)", joined(param.choices),
                         span_text(param.length));
    case Kind::aspect: return allowed_aspects;
    case Kind::record: break;
  }
  std::vector<std::string> keys;
  for (const Param& field : param.parts) keys.push_back(field.key);
  return "object with " + joined(keys);
}

Value reference_value(const ModelInfo& info) {
  Value::List params;
  for (const Param& param : info.params) params.push_back(value_of(param));
  Value::List measures;
  for (const Measure& measure : info.measures) {
    measures.emplace_back(
        Value::Record{{"key", measure.key}, {"label", measure.label}, {"help", measure.help}});
  }
  return Value::Record{{"model", info.name},    {"title", info.title}, {"summary", info.summary},
                       {"credit", info.credit}, {"params", params},    {"measures", measures}};
}

}  // namespace motes
