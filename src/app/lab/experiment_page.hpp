#pragma once

#include "app/lab/experiment_form.hpp"
#include "app/lab/lab_page.hpp"
#include "lab/experiment_runner.hpp"
#include "lab/summary.hpp"

namespace motes {

/// Runs copies of the scene along one slider in the background, and plots a measure against it.
class ExperimentPage final : public LabPage {
 public:
  /// A scene that the command line could not name otherwise is saved in `folder`.
  ExperimentPage(Session& session, Path folder) : session_(session), folder_(std::move(folder)) {}

  void update(bool shown) override;
  bool is_waiting() const override { return is_running(); }
  void draw_controls() override;
  void draw(ImVec2 size) override;
  std::string csv() const override { return summary().csv(); }
  std::vector<Figure> figures() const override;
  bool has_data() const override { return !progress_.results.empty(); }

 private:
  bool shows(const Figure& figure) const override { return figure.y.key == plotted_measure().key; }
  std::optional<Scene> plotted_scene() const override {
    return runner_ ? std::optional(experiment().scene) : std::nullopt;
  }
  bool is_running() const { return runner_ && progress_.running; }
  const Experiment& experiment() const { return runner_->experiment(); }
  const Measure& plotted_measure() const;
  Summary summary() const;
  void start();
  void warn_of_overrides() const;
  void draw_command();
  void draw_result(ImVec2 size);
  void open_run(std::size_t run);

  Session& session_;
  Path folder_;
  ExperimentForm form_;
  bool can_start_ = false;
  std::unique_ptr<ExperimentRunner> runner_;
  ExperimentRunner::Progress progress_;
  std::vector<std::string> scene_arguments_;
  Neighbors neighbors_ = Neighbors::automatic;
  std::size_t plotted_ = 0;  ///< Among the measures of the experiment's own model.
};

}  // namespace motes
