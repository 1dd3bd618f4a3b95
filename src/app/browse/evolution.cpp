#include "app/browse/evolution.hpp"

namespace motes {

void Evolution::use_model_of(const Scene& scene) {
  if (model_ == scene.model) return;
  model_ = scene.model;
  variation.locked = default_locks(*model_);
}

void Evolution::start() {
  active_ = true;
  const Scene& scene = session_.scene();
  if (!generations_.empty() && model_ == scene.model &&
      (last_opened_ == scene.params || generations_.front().parent.params == scene.params))
    return start_pool();
  use_model_of(scene);
  generations_.clear();
  select_parent(scene);
}

void Evolution::stop() {
  active_ = false;
  pool_.reset();
  on_new_pool_();
  cancel_surprise();
}

void Evolution::select_parent(Scene parent) {
  while (generations_.size() > current_ + 1) generations_.pop_back();
  generations_.push_back({std::move(parent)});
  current_ = generations_.size() - 1;
  start_pool();
}

void Evolution::start_pool() {
  cancel_surprise();
  const Generation& generation = generations_[current_];
  pool_.emplace(generation.parent, variation, fresh_random(), generation.batch, wake_window);
  on_new_pool_();
}

std::optional<Evolution::Reports> Evolution::take_reports(std::optional<std::size_t> watched) {
  if (!pool_) return std::nullopt;
  Reports reports = pool_->take_reports(watched);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].scene || reports[i].rejected > 0)
      generations_[current_].batch[i] = reports[i].scene;
  }
  return reports;
}

void Evolution::renew() {
  generations_[current_].batch = {};
  start_pool();
}

void Evolution::move_by(int generations) {
  const auto wanted = static_cast<std::size_t>(static_cast<std::ptrdiff_t>(current_) + generations);
  if (wanted >= generations_.size()) return;
  current_ = wanted;
  start_pool();
}

void Evolution::open(Scene scene) {
  last_opened_ = scene.params;
  session_.open(std::move(scene));
  session_.player().set_playing(true);
  stop();
}

void Evolution::cancel_surprise() {
  if (surprise_canceled_) *surprise_canceled_ = true;
  surprise_canceled_.reset();
}

void Evolution::surprise() {
  if (surprise_canceled_) return;
  const Scene like = active_ ? generations_[current_].parent : session_.scene();
  if (model_ != like.model) generations_.clear();
  use_model_of(like);
  pool_.reset();
  const auto canceled = std::make_shared<std::atomic<bool>>();
  surprise_canceled_ = canceled;
  const auto found = std::make_shared<std::optional<Scene>>();
  session_.notices().add(Notices::Tone::event, "Looking for something lively…");
  worker_.post(
      [=, locked = variation.locked] {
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
        if (active_) start_pool();
      });
}

}  // namespace motes
