#include "studio/filming.hpp"

namespace motes {

Film::Film(const VideoPlan& plan, std::uint64_t first_step, GiveUp give_up,
           std::vector<Change> view)
    : photographer_({.size = plan.size,
                     .transparent = plan.transparent,
                     .steady = true,
                     .view = std::move(view)}),
      writer_(VideoWriter::open(plan, std::move(give_up))),
      every_(plan.every),
      next_shot_(first_step + plan.every) {}

void Film::watch(Simulation& simulation) {
  if (simulation.world().step < next_shot_) return photographer_.watch(simulation, next_shot_);
  writer_->add(photographer_.picture(simulation));
  next_shot_ += every_;
  empty_ = false;
}

void Film::finish(Simulation& simulation) {
  if (empty_) writer_->add(photographer_.picture(simulation));
  writer_->finish();
}

bool run_until(History& history, std::uint64_t last, const std::function<void(Simulation&)>& watch,
               const KeepGoing& keep_going) {
  const std::uint64_t first = history.world().step;
  for (std::uint64_t step = first; step < last; ++step) {
    if (!keep_going(static_cast<double>(step - first) / static_cast<double>(last - first)))
      return false;
    history.step();
    watch(history.simulation());
  }
  return true;
}

std::optional<Image> picture_at(History& history, std::uint64_t step, Photographer::Options options,
                                const KeepGoing& keep_going) {
  Photographer photographer(std::move(options));
  const auto watch = [&](Simulation& simulation) { photographer.watch(simulation, step); };
  if (!run_until(history, step, watch, keep_going)) return std::nullopt;
  return photographer.picture(history.simulation());
}

}  // namespace motes
