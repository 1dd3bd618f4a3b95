#include "app/lab/experiment_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/lab/figure_card.hpp"
#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"
#include "core/key_path.hpp"
#include "lab/sweep_command.hpp"
#include "platform/display.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float form_width = 310;
constexpr float command_height = 36;

/// The scene that the command gives, with the user's own look and words.
Scene with_look_of(const Scene& shown, Scene scene) {
  for (const Param& param : shown.params.table()) {
    if (param.is_look()) scene.params.set(param.key, shown.params[param.key]);
  }
  scene.name = shown.name;
  scene.description = shown.description;
  scene.tags = shown.tags;
  scene.notes = shown.notes;
  scene.pinned = shown.pinned;
  return scene;
}

}  // namespace

void ExperimentPage::update(bool /*shown*/) {
  if (!is_running()) return;
  progress_ = runner_->progress();
  if (!progress_.running && !progress_.failure.empty())
    session_.notices().add(Notices::Tone::problem, "The experiment has stopped", progress_.failure);
}

void ExperimentPage::start() {
  const Scene& shown = session_.scene();
  // Entries that do not fit are refused before any file is written.
  Experiment planned = form_.experiment_on(shown);
  planned.largest_count();
  NamedScene named = name_for_command_line(shown, folder_);
  planned.scene = with_look_of(shown, std::move(named.scene));
  const Neighbors neighbors = session_.status().options.neighbors;
  // One core is left to the scene in the window.
  runner_ = std::make_unique<ExperimentRunner>(std::move(planned), neighbors,
                                               std::max(1, ThreadPool(0).size() - 1), wake_window);
  neighbors_ = neighbors;
  scene_arguments_ = std::move(named.arguments);
  progress_ = {};
  plotted_ = 0;
  warn_of_overrides();
}

void ExperimentPage::warn_of_overrides() const {
  const std::string& varied = experiment().axes.front().key;
  const auto overlaps = [&](const auto& other) {
    return lies_within(varied, other.key) || lies_within(other.key, varied);
  };
  const auto overrides = [&](const Event& event) {
    return event.step < experiment().steps && std::ranges::any_of(event.changes, overlaps);
  };
  const Scene& scene = experiment().scene;
  if (std::ranges::any_of(scene.events, overrides) || std::ranges::any_of(scene.tracks, overlaps)) {
    session_.notices().add(Notices::Tone::note, "The scene changes this slider by itself",
                           "An event or a track may override the values that are tried.");
  }
}

const Measure& ExperimentPage::plotted_measure() const {
  return experiment().scene.model->info().measures.at(plotted_);
}

Summary ExperimentPage::summary() const {
  Summary all(experiment());
  for (const auto& [run, measures] : progress_.results) all.add(run, measures);
  return all;
}

/// The first series holds the means, and the second each run, in the order of their numbers.
std::vector<Figure> ExperimentPage::figures() const {
  if (!runner_) return {};
  const Summary all = summary();
  const Value::List& values = experiment().axes.front().values;
  std::vector<Figure> curves;
  for (std::size_t i = 0; i < experiment().scene.model->info().measures.size(); ++i) {
    Figure::Series runs{.style = Figure::Series::Style::dots};
    for (const auto& [run, measures] : progress_.results)
      runs.points.push_back({values[run / experiment().repeats].number(), measures[i]});
    curves.push_back(all.curve(i));
    curves.back().series.push_back(std::move(runs));
  }
  return curves;
}

void ExperimentPage::open_run(std::size_t run) {
  session_.attempt("That run cannot be opened", [&] {
    const Scene scene = experiment().scene_of(run);
    session_.open(scene);
    session_.player().set_playing(true);
    const std::string values = event_text({0, experiment().changes_of(run)}, scene.params);
    session_.notices().add(Notices::Tone::done, "Opened that run",
                           fmt::format("{}, seed {}", values, scene.seed));
  });
}

void ExperimentPage::draw_controls() {
  if (is_running()) {
    if (ImGui::Button("Stop", {px(72), 0})) runner_->stop();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{:.0f}% done", std::floor(100 * progress_.share)), color::soft);
  } else {
    ImGui::BeginDisabled(!can_start_);
    if (primary_button("Run", px(72))) {
      session_.attempt("The experiment cannot start", [this] { start(); });
    }
    tooltip("Run", "Runs copies of this scene from step 0, while you go on with it.");
    ImGui::EndDisabled();
  }
  ImGui::SameLine();
}

void ExperimentPage::draw_command() {
  Experiment repeated = experiment();
  repeated.plotted_measure = plotted_;
  const std::string command = sweep_command(repeated, scene_arguments_, neighbors_);
  if (icon_button(icon::copy)) {
    ImGui::SetClipboardText(command.c_str());
    session_.notices().add(Notices::Tone::done, "Copied the command");
  }
  tooltip("Copy the command that repeats this experiment", command);
  ImGui::SameLine();
  const ScopedFont small(Font::small);
  paragraph(command);
}

void ExperimentPage::draw_result(ImVec2 size) {
  const std::vector<Measure>& measures = experiment().scene.model->info().measures;
  if (const auto chosen = std::ranges::find(measures, form_.measure(), &Measure::key);
      chosen != measures.end())
    plotted_ = static_cast<std::size_t>(chosen - measures.begin());
  const Figure figure = shown_figures().front();
  const FigureCard card(figure, {size.x, size.y - px(command_height)},
                        {.help = plotted_measure().help + " Click a point to open its run."});
  if (card.pointed) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (card.clicked && card.pointed) {
    const std::vector<Figure::Point>& runs = figure.series[1].points;
    const double value = figure.series[card.pointed->series].points[card.pointed->point].x;
    // A mean opens its first run.
    const std::ptrdiff_t rank =
        card.pointed->series == 1
            ? static_cast<std::ptrdiff_t>(card.pointed->point)
            : std::ranges::find(runs, value, &Figure::Point::x) - runs.begin();
    open_run(std::next(progress_.results.begin(), rank)->first);
  }
  draw_command();
}

void ExperimentPage::draw(ImVec2 size) {
  ImGui::BeginChild("form", {px(form_width), size.y});
  can_start_ = form_.draw(session_);
  if (!can_start_) paragraph("An experiment needs a scene with a slider and a measure.");
  ImGui::EndChild();
  ImGui::SameLine(0, 0);
  ImGui::BeginChild("result", {std::max(1.f, size.x - px(form_width)), size.y}, false,
                    ImGuiWindowFlags_NoScrollbar);
  if (runner_) {
    draw_result(ImGui::GetContentRegionAvail());
  } else {
    ImGui::Dummy({0, px(2)});
    paragraph(
        "How does a measure depend on a slider? Choose both and press Run. Motes tries each value "
        "with several seeds, averages over time, and plots the result here with error bars.\n\nA "
        "click on a point opens that run.");
  }
  ImGui::EndChild();
}

}  // namespace motes
