#include "app/lab/experiment_form.hpp"

#include <algorithm>

#include "app/lab/pinned_params.hpp"
#include "core/key_path.hpp"
#include "core/param_math.hpp"
#include "explore/slider_scale.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

using namespace ui;

/// Enough for a steady mean, and few enough to cost little beside the steps.
constexpr std::uint64_t samples_in_run = 50;

Param pair_entry(const char* key, const char* label, Value::List initial, Param part,
                 const char* help) {
  return {.key = key,
          .label = label,
          .kind = Kind::list,
          .initial = std::move(initial),
          .parts = {std::move(part)},
          .length = {2, 2},
          .help = help};
}

const ParamTable& form_entries() {
  static const ParamTable table{
      pair_entry("range", "From, to", {0, 1}, {.limits = {-1e18, 1e18}},
                 "The first and the last value that is tried."),
      {.key = "logarithmic",
       .label = "Equal ratios",
       .kind = Kind::toggle,
       .initial = false,
       .help = "Spaces the values as in 1, 10, 100, and not as in 1, 2, 3."},
      pair_entry("runs", "Values, seeds", {9, 3}, {.kind = Kind::integer, .limits = {1, 100}},
                 "How many values are tried, and how often each with another seed. The spread of "
                 "the seeds makes the error bars."),
      pair_entry("steps", "Steps, burn-in", {1000, 500},
                 {.kind = Kind::integer, .limits = {0, 1e9}},
                 "How long each run is, and how many of its first steps are left out of the mean. "
                 "If the two are equal, only the last step is measured.")};
  return table;
}

/// The pinned ones come first. Those that shape the start come last, since they are seldom the
/// question.
std::vector<Param> sliders_of(const Session& session) {
  std::vector<Param> sliders = pinned_params(session);
  for (const Param& param : session.params().table()) {
    if (!param.group.empty() && is_shown(param, session.params()) &&
        std::ranges::count(sliders, param.key, &Param::key) == 0)
      sliders.push_back(param);
  }
  std::erase_if(sliders, [](const Param& param) {
    return param.is_look() || (param.kind != Kind::number && param.kind != Kind::integer) ||
           (param.slider.max <= param.slider.min && !is_path(param.key));
  });
  std::stable_partition(sliders.begin(), sliders.end(), [&](const Param& param) {
    return std::ranges::count(session.scene().pinned, param.key) > 0 ||
           !(param.restarts || is_count(session.params(), param.key));
  });
  return sliders;
}

/// A row with a dropdown of sliders or measures. Returns the one that the user has just chosen.
template <class Item>
const Item* choose_item(const Param& row, const std::vector<Item>& items, const std::string& key) {
  ImGui::PushID(row.key.c_str());
  const Item* chosen = nullptr;
  const float width = ParamEditor::label(row);
  if (begin_dropdown("item", std::ranges::find(items, key, &Item::key)->label, width, px(240))) {
    for (const Item& item : items) {
      if (menu_row(item.label, item.key == key)) chosen = &item;
    }
    ImGui::EndPopup();
  }
  ImGui::PopID();
  return chosen;
}

}  // namespace

ExperimentForm::ExperimentForm() : entries_(form_entries()) {}

void ExperimentForm::choose_slider(const Param& slider, const Params& params) {
  slider_ = slider.key;
  const double value = params[slider.key].number();
  const Range range =
      slider.slider.max > slider.slider.min
          ? SliderScale(slider, value).range
          : Range{std::max(slider.limits.min, value - 1), std::min(slider.limits.max, value + 1)};
  const Range limits = entries_.declaration("range").parts[0].limits;
  entries_.set("range", Value::List{std::clamp(range.min, limits.min, limits.max),
                                    std::clamp(range.max, limits.min, limits.max)});
  entries_.set("logarithmic", slider.logarithmic);
}

void ExperimentForm::edit_entry(Session& session, const char* key) {
  if (const auto value = editor_.edit(entries_.declaration(key), entries_[key], entries_[key]))
    session.attempt_edit(form_entries(), [&] { entries_.set(key, *value); });
}

bool ExperimentForm::draw(Session& session) {
  const std::vector<Param> sliders = sliders_of(session);
  const ModelInfo& info = session.model().info();
  if (sliders.empty() || info.measures.empty()) return false;
  if (std::exchange(model_name_, info.name) != info.name ||
      std::ranges::count(sliders, slider_, &Param::key) == 0)
    choose_slider(sliders.front(), session.params());
  if (std::ranges::count(info.measures, measure_, &Measure::key) == 0)
    measure_ = info.measures.front().key;

  const Param vary{
      .key = "--vary", .label = "Vary", .help = "The slider that differs from run to run."};
  if (const Param* slider = choose_item(vary, sliders, slider_))
    choose_slider(*slider, session.params());
  for (const char* key : {"range", "logarithmic", "runs", "steps"}) edit_entry(session, key);
  const Param plot{.key = "--label",
                   .label = "Measure",
                   .help = "What is plotted. All are taken, so you can switch afterward."};
  if (const Measure* measure = choose_item(plot, info.measures, measure_)) measure_ = measure->key;
  return true;
}

Experiment ExperimentForm::experiment_on(Scene scene) const {
  const auto whole = [&](const char* path) {
    return static_cast<std::uint64_t>(entries_[path].number());
  };
  const Param slider = part_at(scene.params.declaration(slider_), slider_);
  Experiment experiment{
      .scene = std::move(scene),
      .axes = {range_axis(slider, entries_["range[0]"].number(), entries_["range[1]"].number(),
                          whole("runs[0]"), entries_["logarithmic"].flag())},
      .repeats = whole("runs[1]"),
      .steps = whole("steps[0]")};
  if (experiment.scene.seed + experiment.repeats - 1 > max_seed)
    throw InputError("The seeds would count past the largest one.");
  const std::uint64_t burn_in = whole("steps[1]");
  if (burn_in > experiment.steps) throw InputError("The burn-in is longer than the run.");
  if (burn_in < experiment.steps) {
    experiment.averaging = {
        burn_in, std::max<std::uint64_t>(1, (experiment.steps - burn_in) / samples_in_run)};
  }
  return experiment;
}

}  // namespace motes
