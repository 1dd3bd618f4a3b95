#include "app/panels/plots.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr std::size_t max_samples = 600;
constexpr float min_plot_width = 160;

std::string figure(double value) {
  return value >= 1000 && value < 1e12 ? with_commas(static_cast<std::uint64_t>(std::round(value)))
                                       : fmt::format("{:.3g}", value);
}

struct Point {
  std::uint64_t step;
  double value;
};

}  // namespace

std::vector<Player::Sample>::const_iterator Plots::first_from(std::uint64_t step) const {
  return std::partition_point(samples_.begin(), samples_.end(),
                              [&](const Player::Sample& each) { return each.step < step; });
}

void Plots::update(const Session& session) {
  const std::uint64_t revision = session.status().timeline.revision;
  const std::uint64_t end = session.status().timeline.end;
  std::erase_if(samples_, [&](const Player::Sample& old) {
    return old.revision != revision || old.step > end;
  });
  for (const Player::Sample& sample : session.new_samples()) {
    if (sample.revision != revision) continue;
    std::erase_if(samples_, [&](const Player::Sample& old) { return old.step == sample.step; });
    samples_.insert(first_from(sample.step), sample);
  }
  // Samples are thinned out where they are densest, so that the plot keeps the whole run.
  while (samples_.size() > max_samples) {
    const auto gap = [&](std::size_t i) { return samples_[i + 1].step - samples_[i - 1].step; };
    std::size_t densest = 1;
    for (std::size_t i = 2; i + 1 < samples_.size(); ++i)
      densest = gap(i) < gap(densest) ? i : densest;
    samples_.erase(samples_.begin() + static_cast<std::ptrdiff_t>(densest));
  }
}

void Plots::draw_one(const Session& session, std::size_t measure, ImVec2 size) const {
  const Measure& about = session.model().info().measures[measure];
  ImGui::InvisibleButton(about.key.c_str(), size);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const Rect card{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  canvas.AddRectFilled(card.min, card.max, color::raised, px(6));
  const ScopedFont small(Font::small);
  canvas.AddText(card.min + ImVec2(px(10), px(7)), color::soft,
                 fitted(about.label, size.x - px(76)).c_str());
  // A rule's text may have gained the measure later, and may make it infinite.
  std::vector<Point> points;
  for (const Player::Sample& sample : samples_) {
    const auto found = sample.values.find(about.key);
    if (found != sample.values.end() && std::isfinite(found->second))
      points.push_back({sample.step, found->second});
  }
  if (points.empty()) return;

  double least = 0;
  double greatest = 1e-12;
  for (const Point& point : points) {
    least = std::min(least, point.value);
    greatest = std::max(greatest, point.value);
  }
  const Rect area{card.min + ImVec2(px(10), px(30)), card.max - ImVec2(px(10), px(9))};
  const std::uint64_t first = points.front().step;
  const auto span = static_cast<float>(std::max<std::uint64_t>(300, points.back().step - first));
  std::vector<ImVec2> line;
  const auto present = std::ranges::lower_bound(points, session.frame().step, {}, &Point::step);
  std::size_t shown =
      std::min(points.size() - 1, static_cast<std::size_t>(present - points.begin()));
  for (const Point& point : points) {
    const auto share = static_cast<float>((point.value - least) / (greatest - least));
    line.emplace_back(area.min.x + area.size().x * static_cast<float>(point.step - first) / span,
                      area.max.y - area.size().y * share);
    if (ImGui::IsItemHovered() && line.back().x <= ImGui::GetIO().MousePos.x)
      shown = line.size() - 1;
  }
  canvas.AddLine({area.min.x, area.max.y}, area.max, color::hovered);
  canvas.AddPolyline(line.data(), static_cast<int>(line.size()), color::accent, 0, px(3) / 2);
  canvas.AddCircleFilled(line[shown], px(3), color::text);
  const std::string value = figure(points[shown].value);
  canvas.AddText({card.max.x - px(10) - ImGui::CalcTextSize(value.c_str()).x, card.min.y + px(7)},
                 color::text, value.c_str());
  tooltip(
      fmt::format("{} at step {}: {}", about.label, with_commas(points[shown].step), value),
      about.help,
      fmt::format("{}; the plot runs from {} to {}", about.key, figure(least), figure(greatest)));
}

void Plots::draw(const Session& session, Rect place) const {
  const std::size_t count = session.model().info().measures.size();
  const float width =
      (place.size().x - px(12)) / static_cast<float>(std::max<std::size_t>(count, 1)) - px(8);
  const bool scrolls = width < px(min_plot_width);
  begin_bar("plots", place, {px(10), px(scrolls ? 4 : 8)},
            scrolls ? ImGuiWindowFlags_HorizontalScrollbar : ImGuiWindowFlags_NoScrollbar);
  const ImVec2 size = scrolls ? ImVec2(px(min_plot_width), px(height - 20))
                              : ImVec2(std::floor(width), px(height - 10));
  if (count == 0) paragraph("This scene has no measures to plot.");
  for (std::size_t measure = 0; measure < count; ++measure) {
    draw_one(session, measure, size);
    ImGui::SameLine(0, px(8));
  }
  ImGui::End();
}

}  // namespace motes
