#pragma once

#include "app/lab/lab_page.hpp"
#include "app/session/session.hpp"
#include "app/session/worker.hpp"
#include "app/ui/fields.hpp"
#include "lab/distribution.hpp"

namespace motes {

/// One distribution of the running scene, computed from copies of the world on another thread.
class DistributionPage final : public LabPage {
 public:
  explicit DistributionPage(Session& session) : session_(session) { start_over(); }
  ~DistributionPage() override;

  void update(bool shown) override;
  bool is_waiting() const override { return is_stale_; }
  void draw_controls() override;
  void draw(ImVec2 size) override;
  std::string csv() const override { return figure_csv(figure_.value()); }
  std::vector<Figure> figures() const override;
  bool has_data() const override { return figure_.has_value(); }

 private:
  using Clock = std::chrono::steady_clock;
  /// What tells one shown world from another: the epoch, the step and the count.
  using WorldKey = std::tuple<std::uint64_t, std::uint64_t, std::size_t>;
  class Analysis;

  void start_over();
  void take_sample();
  void edit_length(const char* label, const char* help, double shown, std::optional<float>& length);

  Session& session_;
  Distribution::Kind kind_ = Distribution::Kind::speed;
  Distribution::Options options_;
  bool averages_ = false;
  std::uint64_t opened_count_ = 0;
  ui::NumberFields fields_;

  std::shared_ptr<Analysis> analysis_;  ///< While it is sampling, only the worker touches it.
  bool is_sampling_ = false;
  bool is_stale_ = false;
  std::optional<WorldKey> sampled_;
  Clock::time_point rested_at_;
  std::optional<Figure> figure_;
  float link_distance_ = 0;  ///< That of the figure.
  Worker worker_;
};

}  // namespace motes
