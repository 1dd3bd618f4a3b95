#include "app/lab/time_page.hpp"

#include <algorithm>

#include "app/lab/figure_card.hpp"
#include "app/session/wording.hpp"
#include "core/events.hpp"
#include "core/memory.hpp"
#include "play/documents.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float min_plot_width = 186;
constexpr float min_plot_height = 140;
/// A short run fills only part of the axis, so that its curve does not race along it.
constexpr double min_plotted_steps = 300;
constexpr std::size_t max_annotations = 200;

}  // namespace

void TimePage::update(bool shown) {
  if (log_.follow(session_.status().timeline)) abandon_replay();
  worker_.poll();
  for (const MeasureLog::Sample& sample : session_.new_samples()) log_.add(sample);
  if (!shown || replay_ || session_.status().seeking || !has_data()) return;
  const std::optional<MeasureLog::Gap> gap = log_.take_gap();
  // The scene itself, a checkpoint and the replay each hold a world.
  if (gap && worlds_in_memory(session_.model(), session_.frame().count) >= 3) replay(*gap);
}

void TimePage::replay(const MeasureLog::Gap& gap) {
  struct Replay {
    Document excerpt;
    std::uint64_t revision;
  };
  const auto cancellation = replay_ = std::make_shared<Cancellation>();
  const auto samples = std::make_shared<std::vector<MeasureLog::Sample>>();
  // A replay that fails only leaves its gap in the plot.
  const Worker::Done done = [=, this](const auto& /*failure*/) {
    if (replay_ != cancellation) return;
    replay_.reset();
    for (const MeasureLog::Sample& sample : *samples) log_.add(sample);
  };
  session_.ask<Replay>(
      [gap](History& history) {
        return Replay{excerpt(history, gap.target, gap.target), history.timeline().revision()};
      },
      [=, this](const Replay& wanted) {
        const auto work = [=] {
          const CancellationScope scope(cancellation.get());
          *samples = measure_gap(wanted.excerpt, gap, wanted.revision);
        };
        worker_.post(work, done);
      },
      Player::Urgency::background);
}

void TimePage::abandon_replay() {
  if (replay_) replay_->request();
  replay_.reset();
}

const Measure* TimePage::find_measure(const std::string& key) const {
  const auto found = std::ranges::find(measures(), key, &Measure::key);
  return found != measures().end() ? &*found : nullptr;
}

bool TimePage::shows(const Figure& figure) const {
  return figure.y.key == chosen_ || find_measure(chosen_) == nullptr;
}

std::vector<Figure::Annotation> TimePage::annotations() const {
  using enum Figure::Annotation::Cause;
  const History::Outline& timeline = session_.status().timeline;
  const auto stretch = [](std::uint64_t first, std::uint64_t last) {
    return Range{static_cast<double>(first), static_cast<double>(last)};
  };
  // More would hide the curve, so the latest stand for all.
  const auto latest = [](auto all) { return all.last(std::min(all.size(), max_annotations)); };
  std::vector<Figure::Annotation> found;
  for (const TimelineMark& mark : latest(std::span(*timeline.marks)))
    found.push_back({stretch(mark.first, mark.last), mark.is_stroke ? stroke : edit, mark.label});
  for (const Event& each : latest(events_between(session_.scene(), timeline.first, timeline.end)))
    found.push_back({stretch(each.step, each.step), event, event_text(each, session_.params())});
  std::ranges::stable_sort(found, {}, [](const auto& each) { return each.stretch.min; });
  return found;
}

std::vector<Figure> TimePage::figures() const {
  const History::Outline& timeline = session_.status().timeline;
  const auto first = static_cast<double>(timeline.first);
  const Range steps{first, std::max(first + min_plotted_steps, static_cast<double>(timeline.end))};
  const std::vector<Figure::Annotation> edits = annotations();
  std::vector<Figure> all;
  for (const Measure& measure : measures()) {
    all.push_back({.title = figure_title(session_.scene()),
                   .caption = "Seed " + std::to_string(session_.scene().seed) + ".",
                   .x = {.key = "step", .label = "Step", .whole = true, .includes = steps},
                   .y = axis_of(measure),
                   .series = {log_.series(measure.key)},
                   .annotations = edits});
  }
  return all;
}

void TimePage::draw_controls() {
  if (measures().size() < 2) return;
  const Measure* chosen = find_measure(chosen_);
  if (begin_dropdown("measure", chosen != nullptr ? chosen->label : "All measures", px(200))) {
    if (menu_row("All measures", chosen == nullptr)) chosen_.clear();
    for (const Measure& measure : measures()) {
      if (menu_row(measure.label, &measure == chosen)) chosen_ = measure.key;
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine();
}

void TimePage::draw(ImVec2 size) {
  const std::vector<Figure> shown = shown_figures();
  if (shown.empty()) return paragraph("This scene has no measures to plot.");
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const auto count = static_cast<float>(shown.size());
  const float rows = count > 2 && size.y >= 2 * px(min_plot_height) ? 2 : 1;
  const float columns = std::ceil(count / rows);
  const float width = std::floor((size.x + gap) / columns - gap);
  const bool scrolls = width < px(min_plot_width);
  ImGui::BeginChild("plots", size, false, scrolls ? ImGuiWindowFlags_HorizontalScrollbar : 0);
  if (scrolls) size.y -= ImGui::GetStyle().ScrollbarSize;
  const ImVec2 each{std::max(width, px(min_plot_width)), std::floor((size.y + gap) / rows - gap)};

  std::optional<std::uint64_t> wanted;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    const FigureCard card(shown[i], each,
                          {.help = find_measure(shown[i].y.key)->help,
                           .present = static_cast<double>(session_.frame().step),
                           .shows_caption = false});
    if (card.held && card.pointer_x)
      wanted = static_cast<std::uint64_t>(std::round(*card.pointer_x));
  }
  ImGui::EndChild();
  // As on the timeline, trails are drawn again once the drag has ended.
  if (wanted && wanted != sought_) session_.seek(*wanted, false);
  if (!wanted && sought_) session_.seek(*sought_, true);
  sought_ = wanted;
}

}  // namespace motes
