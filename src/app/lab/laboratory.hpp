#pragma once

#include "app/lab/distribution_page.hpp"
#include "app/lab/experiment_page.hpp"
#include "app/lab/time_page.hpp"

namespace motes {

/// The panel under the world with the plots, the distributions and the experiment.
class Laboratory {
 public:
  enum class Page { time, distribution, experiment };

  /// Exported files go into `folder`.
  Laboratory(Session& session, const Path& folder);

  void show(Page page) { page_ = page; }

  /// To be called for every frame. It goes by whether `draw` was called in the last one.
  void update();
  /// Whether it needs further frames, even without input.
  bool is_waiting() const;
  /// Takes its place off the bottom of `room`.
  void draw(ui::Rect& room);

 private:
  LabPage& page() { return *pages_.at(static_cast<std::size_t>(page_)); }
  void draw_header(bool in_one_row);
  void draw_export_buttons();
  void export_as(const std::string& ending);

  Session& session_;
  Path folder_;
  TimePage time_;
  DistributionPage distribution_;
  ExperimentPage experiment_;
  std::array<LabPage*, 3> pages_{&time_, &distribution_, &experiment_};
  Page page_ = Page::time;
  bool enlarged_ = false;
  bool was_drawn_ = false;
};

}  // namespace motes
