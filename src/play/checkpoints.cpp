#include "play/checkpoints.hpp"

#include <algorithm>
#include <utility>

#include "core/memory.hpp"

namespace motes {
namespace {

/// Checkpoints this close to the present, a minute's worth, are kept about equally dense.
constexpr double recent_steps = 3600;

bool lies_on(const Timeline& timeline, const Checkpoint& checkpoint) {
  const auto entry = checkpoint.last_applied.lock();
  const std::size_t next = entry->index + 1;
  return next <= timeline.size() && timeline[entry->index] == entry &&
         (next == timeline.size() || timeline[next]->stamped.step >= checkpoint.step());
}

}  // namespace

void Checkpoints::add(const std::shared_ptr<Entry>& last_applied,
                      std::shared_ptr<const Moment> moment) {
  const auto place = std::ranges::lower_bound(current_, moment->world.step, {}, &Checkpoint::step);
  if (place != current_.end() && place->step() == moment->world.step) return;
  const std::size_t bytes = bytes_of(moment->world);
  current_.insert(place, {last_applied, std::move(moment), bytes});
  bytes_ += bytes;
}

void Checkpoints::reassign_to(const Timeline& timeline) {
  std::vector<Checkpoint> all = std::exchange(spare_, {});
  all.insert(all.end(), current_.begin(), current_.end());
  current_.clear();
  for (Checkpoint& checkpoint : all) {
    if (checkpoint.last_applied.expired()) {
      bytes_ -= checkpoint.bytes;
    } else if (lies_on(timeline, checkpoint)) {
      current_.push_back(std::move(checkpoint));
    } else {
      spare_.push_back(std::move(checkpoint));
    }
  }
  std::ranges::sort(current_, {}, &Checkpoint::step);
}

void Checkpoints::share(const Entry& original, const std::shared_ptr<Entry>& copy,
                        std::uint64_t until) {
  for (const Checkpoint& checkpoint : spare_) {
    if (checkpoint.last_applied.lock().get() == &original && checkpoint.step() <= until)
      add(copy, checkpoint.moment);
  }
}

void Checkpoints::drop_after(std::uint64_t step) {
  for (; !current_.empty() && current_.back().step() > step; current_.pop_back())
    bytes_ -= current_.back().bytes;
}

const Checkpoint* Checkpoints::before(std::uint64_t step) const {
  const auto later = std::ranges::upper_bound(current_, step, {}, &Checkpoint::step);
  return later == current_.begin() ? nullptr : &*(later - 1);
}

void Checkpoints::thin_out(std::size_t budget, std::uint64_t first_step, std::uint64_t present) {
  const auto drop = [&](std::vector<Checkpoint>& from, std::size_t index) {
    bytes_ -= from[index].bytes;
    from.erase(from.begin() + static_cast<std::ptrdiff_t>(index));
  };
  // The gap that dropping a checkpoint would leave, relative to its distance from the present.
  const auto loss = [&](std::size_t i) {
    const auto step = static_cast<double>(current_[i].step());
    const auto before = static_cast<double>(i > 0 ? current_[i - 1].step() : first_step);
    // What follows the last one has yet to be played, and is taken to be as long as the gap before.
    const double after =
        i + 1 < current_.size() ? static_cast<double>(current_[i + 1].step()) : 2 * step - before;
    return (after - before) / std::max(recent_steps, std::abs(step - static_cast<double>(present)));
  };
  while (bytes_ > budget && !spare_.empty()) drop(spare_, 0);
  while (bytes_ > budget) {
    // The one just before the present goes last, since the next undo will want it.
    const Checkpoint* nearest = before(present);
    std::optional<std::size_t> cheapest;
    for (std::size_t i = 0; i < current_.size(); ++i) {
      if (&current_[i] != nearest && (!cheapest || loss(i) < loss(*cheapest))) cheapest = i;
    }
    drop(current_, cheapest.value_or(0));
  }
}

}  // namespace motes
