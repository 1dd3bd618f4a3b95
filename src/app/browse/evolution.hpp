#pragma once

#include <atomic>

#include "app/session/session.hpp"
#include "app/session/worker.hpp"
#include "explore/variant_pool.hpp"

namespace motes {

/// The interactive evolution behind Explore: the user picks one variant of each generation as the
/// parent of the next. It also runs the random search behind "Surprise me".
class Evolution {
 public:
  struct Generation {
    Scene parent;
    VariantPool::Batch batch{};
  };
  using Reports = std::array<VariantPool::Report, VariantPool::slot_count>;

  /// `on_new_pool` is called whenever the earlier reports no longer hold.
  Evolution(Session& session, std::function<void()> on_new_pool)
      : session_(session), on_new_pool_(std::move(on_new_pool)) {}
  ~Evolution() { cancel_surprise(); }

  /// Begins with the session's scene. If that was opened from here, it resumes the earlier run.
  void start();
  void stop();
  bool active() const { return active_; }

  const Generation& present() const { return generations_[current_]; }
  const Scene& ancestor() const { return generations_.front().parent; }
  std::size_t generation() const { return current_; }
  std::size_t generations() const { return generations_.size(); }

  /// Empty during the search for a surprise.
  std::optional<Reports> take_reports(std::optional<std::size_t> watched);
  void select_parent(Scene parent);
  /// Replaces the variants with new ones of the same parent.
  void renew();
  /// Moves forward by this many generations, or back if negative.
  void move_by(int generations);
  /// Opens the scene at full size, and stops.
  void open(Scene scene);
  /// Looks for a lively random scene and opens it. It works while stopped too.
  void surprise();
  void poll() { worker_.poll(); }

  Variation variation;

 private:
  void use_model_of(const Scene& scene);
  void start_pool();
  void cancel_surprise();

  Session& session_;
  std::function<void()> on_new_pool_;
  bool active_ = false;
  std::vector<Generation> generations_;
  std::size_t current_ = 0;
  std::optional<Params> last_opened_;
  const Model* model_ = nullptr;
  std::optional<VariantPool> pool_;
  std::shared_ptr<std::atomic<bool>> surprise_canceled_;  ///< Null unless a search is running.
  Worker worker_;
};

}  // namespace motes
