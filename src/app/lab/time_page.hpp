#pragma once

#include "app/lab/lab_page.hpp"
#include "app/session/session.hpp"
#include "app/session/worker.hpp"
#include "lab/measure_log.hpp"

namespace motes {

/// The model's measures along the timeline. Steps that were taken while it was hidden are replayed
/// in the background.
class TimePage final : public LabPage {
 public:
  explicit TimePage(Session& session) : session_(session) {}
  ~TimePage() override { abandon_replay(); }

  void update(bool shown) override;
  void draw_controls() override;
  void draw(ImVec2 size) override;
  std::string csv() const override { return log_.csv(measures()); }
  std::vector<Figure> figures() const override;
  bool has_data() const override { return !measures().empty() && !log_.samples().empty(); }

 private:
  bool shows(const Figure& figure) const override;
  const std::vector<Measure>& measures() const { return session_.model().info().measures; }
  const Measure* find_measure(const std::string& key) const;
  std::vector<Figure::Annotation> annotations() const;
  void replay(const MeasureLog::Gap& gap);
  void abandon_replay();

  Session& session_;
  MeasureLog log_;
  std::string chosen_;  ///< The key of the one measure to show. If there is none such, all show.
  std::optional<std::uint64_t> sought_;   ///< The step that a drag on a plot last asked for.
  std::shared_ptr<Cancellation> replay_;  ///< Of the replay that is under way, if any.
  Worker worker_;
};

}  // namespace motes
