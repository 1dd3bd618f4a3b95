#include "explore/variation.hpp"

#include <algorithm>

#include "core/edit.hpp"
#include "core/param_math.hpp"
#include "core/text.hpp"
#include "explore/slider_scale.hpp"
#include "motes/error.hpp"
#include "motes/matrix.hpp"
#include "motes/species.hpp"

namespace motes {
namespace {

constexpr double miniature_count = 1500;

bool has_slider(const Param& param) { return param.slider.max > param.slider.min; }

/// Whether it, or any part of it, is of a kind that `Mutator` changes.
bool is_variable(const Param& param) {
  if (param.kind == Kind::list || param.kind == Kind::record)
    return std::any_of(param.parts.begin(), param.parts.end(), is_variable);
  return has_slider(param) || param.kind == Kind::toggle || param.kind == Kind::choice ||
         param.kind == Kind::matrix;
}

class Mutator {
 public:
  Mutator(double distance, Random random) : distance_(distance), random_(random) {}

  Value value(const Param& param, const Value& from) {
    if (param.kind == Kind::list) {
      Value::List items = from.list();
      for (std::size_t i = 0; i < items.size(); ++i)
        items[i] = value(param.parts[i % param.parts.size()], items[i]);
      return items;
    }
    if (param.kind == Kind::record) {
      Value::Record fields = from.record();
      for (std::size_t i = 0; i < fields.size(); ++i)
        if (!param.parts[i].locked) fields[i].second = value(param.parts[i], fields[i].second);
      return fields;
    }
    // A toggle cannot change by a little, so a small distance flips it less often instead.
    if (param.kind == Kind::toggle) return happens(distance_ / 2) ? !from.flag() : from.flag();
    if (param.kind == Kind::choice && happens(distance_))
      return param
          .choices[static_cast<std::size_t>(random_.below(static_cast<int>(param.choices.size())))];
    // Near the parent only some values move, so that one can see what each does.
    if (!has_slider(param) || !happens(0.4 + distance_)) return from;
    const SliderScale scale(param, from.number());
    const double moved = std::clamp(scale.value_at(place(scale.place_of(from.number()))),
                                    param.limits.min, param.limits.max);
    return param.kind == Kind::integer ? std::round(moved) : moved;
  }

  Value matrix(const Value& from, Range range) {
    const Matrix before(from);
    const double span = range.max - range.min;
    return Matrix::of(before.side(),
                      [&](std::size_t row, std::size_t column) {
                        return rounded(
                            range.min + span * place((before(row, column) - range.min) / span), 3);
                      })
        .value();
  }

 private:
  bool happens(double chance) { return random_.unit() < chance; }

  /// A random move from a place on the slider. It is reflected at the ends, so that at a distance
  /// of 1 the result is uniform over the slider.
  double place(double from) {
    const double moved = std::abs(std::clamp(from, 0.0, 1.0) + distance_ * random_.between(-1, 1));
    return std::min(moved, 2 - moved);
  }

  double distance_;
  Random random_;
};

/// Empty if the model refuses it.
std::optional<Params> with_edit(const Scene& scene, const Change& change) {
  try {
    return edit_scene(scene, completed_edit(scene, {change})).settled;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool can_vary(const Param& param, const Params& params) {
  const Value& value = params[param.key];
  return !param.is_look() && !param.selects_model && !is_count(params, param.key) &&
         is_variable(param) && !(value.is_list() && value.list().empty()) &&
         is_shown(param, params);
}

std::set<std::string> default_locks(const Model& model) {
  std::set<std::string> keys;
  for (const Param& param : model.info().params) {
    if (param.locked || param.restarts) keys.insert(param.key);
  }
  return keys;
}

Scene variant_of(const Scene& parent, const Variation& variation, Random random) {
  const Model& model = *parent.model;
  Scene variant(model);
  variant.name = parent.name;
  variant.events = parent.events;
  variant.seed = static_cast<std::uint64_t>(random.below(1'000'000));
  Params& params = variant.params = parent.settled_params();
  Mutator mutator(variation.distance, random);
  // Edits are made one at a time, since one may entail others: more species need a larger matrix.
  for (const Param& param : model.info().params) {
    if (!can_vary(param, params) || variation.locked.contains(param.key)) continue;
    const Value value =
        param.kind == Kind::matrix
            ? mutator.matrix(params[param.key],
                             species_of(model.info()).default_range(params, param.key))
            : mutator.value(param, params[param.key]);
    const auto edited =
        value != params[param.key] ? with_edit(variant, {param.key, value}) : std::nullopt;
    const auto is_kept = [&](const std::string& key) {
      return !params.has(key) || (*edited)[key] == params[key];
    };
    if (edited && std::all_of(variation.locked.begin(), variation.locked.end(), is_kept))
      params = *edited;
  }
  return variant;
}

Scene miniature_of(const Scene& scene) {
  Scene small = scene;
  small.particles = nullptr;
  small.params.set("view.span", 0);
  for (Event& event : small.events)
    std::erase_if(event.changes,
                  [&](const Change& change) { return is_count(scene.params, change.key); });
  if (const auto count = static_cast<double>(count_in(scene.params));
      count > 1.5 * miniature_count) {
    small.params.set(scene.model->resized(scene.params, miniature_count / count));
    small.events.clear();  // Their counts and places are those of the full size.
  }
  return small;
}

}  // namespace motes
