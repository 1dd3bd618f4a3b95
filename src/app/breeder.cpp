#include "app/breeder.hpp"

namespace motes {

void Breeder::use_model_of(const Scene& scene) {
  if (std::exchange(model_, scene.model) != scene.model) straying.locked = usual_locks(*model_);
}

void Breeder::start() {
  active_ = true;
  const Scene& scene = session_.scene();
  if (!generations_.empty() && model_ == scene.model &&
      (last_opened_ == scene.params || generations_.front().parent.params == scene.params))
    return start_nursery();
  use_model_of(scene);
  generations_.clear();
  breed(scene);
}

void Breeder::stop() {
  active_ = false;
  nursery_.reset();
  on_new_nursery_();
  cancel_surprise();
}

void Breeder::breed(Scene parent) {
  while (generations_.size() > current_ + 1) generations_.pop_back();
  generations_.push_back({std::move(parent)});
  current_ = generations_.size() - 1;
  start_nursery();
}

void Breeder::start_nursery() {
  cancel_surprise();
  const Generation& generation = generations_[current_];
  nursery_.emplace(generation.parent, straying, fresh_random(), generation.litter, wake_window);
  on_new_nursery_();
}

std::optional<Breeder::Reports> Breeder::take_reports(std::optional<std::size_t> watched) {
  if (!nursery_) return std::nullopt;
  Reports reports = nursery_->take_reports(watched);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].scene || reports[i].rejected > 0)
      generations_[current_].litter[i] = reports[i].scene;
  }
  return reports;
}

void Breeder::renew() {
  generations_[current_].litter = {};
  start_nursery();
}

void Breeder::turn(int generations) {
  const auto wanted = static_cast<std::size_t>(static_cast<std::ptrdiff_t>(current_) + generations);
  if (wanted >= generations_.size()) return;
  current_ = wanted;
  start_nursery();
}

void Breeder::open(Scene scene) {
  last_opened_ = scene.params;
  session_.open(std::move(scene));
  session_.player().set_playing(true);
  stop();
}

void Breeder::cancel_surprise() {
  if (surprise_canceled_) *std::exchange(surprise_canceled_, nullptr) = true;
}

void Breeder::surprise() {
  if (surprise_canceled_) return;
  const Scene like = active_ ? generations_[current_].parent : session_.scene();
  if (model_ != like.model) generations_.clear();
  use_model_of(like);
  nursery_.reset();
  const auto canceled = surprise_canceled_ = std::make_shared<std::atomic<bool>>();
  const auto found = std::make_shared<std::optional<Scene>>();
  session_.notices().add(Notices::Tone::event, "Looking for something lively…");
  worker_.post(
      [=, locked = straying.locked] {
        *found = motes::surprise(like, locked, fresh_random(), [&] { return canceled->load(); });
      },
      [this, canceled, found](const std::optional<std::string>& failure) {
        session_.notices().remove("Looking for something lively…");
        if (*canceled) return;
        surprise_canceled_.reset();
        if (*found) {
          generations_.clear();
          return open(**found);
        }
        session_.notices().add(Notices::Tone::problem, "Nothing lively came up",
                               failure.value_or("Unlock more of the parameters in Explore."));
        if (active_) start_nursery();
      });
}

}  // namespace motes
