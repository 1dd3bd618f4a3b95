#pragma once

#include <atomic>

#include "app/session.hpp"
#include "app/worker.hpp"
#include "explore/nursery.hpp"

namespace motes {

/// The generations of Explore, the nursery of the present one, and the search for a surprise.
class Breeder {
 public:
  struct Generation {
    Scene parent;
    Nursery::Litter litter{};
  };
  using Reports = std::array<Nursery::Report, Nursery::places>;

  /// `on_new_nursery` is called whenever the earlier reports no longer hold.
  Breeder(Session& session, std::function<void()> on_new_nursery)
      : session_(session), on_new_nursery_(std::move(on_new_nursery)) {}
  ~Breeder() { cancel_surprise(); }

  /// Begins with the session's scene, unless that came from here: then it goes on where it was.
  void start();
  void stop();
  bool active() const { return active_; }

  const Generation& present() const { return generations_[current_]; }
  const Scene& ancestor() const { return generations_.front().parent; }
  std::size_t generation() const { return current_; }
  std::size_t generations() const { return generations_.size(); }

  /// Nothing while a surprise is being looked for.
  std::optional<Reports> take_reports(std::optional<std::size_t> watched);
  void breed(Scene parent);
  /// Nine others of the same parent.
  void renew();
  /// Goes so many generations on, or back.
  void turn(int generations);
  /// Puts it on the stage, and stops.
  void open(Scene scene);
  /// Looks for a lively random scene and opens it. It works while stopped too.
  void surprise();
  void poll() { worker_.poll(); }

  Straying straying;

 private:
  void use_model_of(const Scene& scene);
  void start_nursery();
  void cancel_surprise();

  Session& session_;
  std::function<void()> on_new_nursery_;
  bool active_ = false;
  std::vector<Generation> generations_;
  std::size_t current_ = 0;
  std::optional<Params> last_opened_;
  const Model* model_ = nullptr;
  std::optional<Nursery> nursery_;
  std::shared_ptr<std::atomic<bool>> surprise_canceled_;  ///< Null unless one is being looked for.
  Worker worker_;
};

}  // namespace motes
