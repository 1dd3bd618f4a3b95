#pragma once

#include "app/creatures/world_watch.hpp"
#include "core/creatures/stamp.hpp"

namespace motes {

/// The particles that the user has selected, and where they are now.
class SelectedParticles {
 public:
  /// What the window shows of them. Positions are in one piece, even across a wrapped edge.
  struct Shape {
    std::size_t count = 0;
    std::vector<Vec3> sample{};  ///< All of them, unless they are very many.
    Vec3 centroid{};
    Box bounds{};
    std::shared_ptr<const ParticleIds> survivors{};  ///< Null unless some have been erased.
  };
  enum class Combine { replace, add, remove };

  explicit SelectedParticles(Session& session) : session_(session) {}

  /// Follows the world, and forgets particles that are gone.
  void update();
  bool empty() const { return ids_->empty(); }
  std::size_t count() const { return ids_->size(); }
  const std::shared_ptr<const ParticleIds>& ids() const { return ids_; }
  /// Null while there is no selection, or it has not been looked up yet.
  const Shape* shape() const { return watch_.answer() ? &*watch_.answer() : nullptr; }
  bool is_waiting() const { return watch_.is_waiting(); }

  void clear() { assign({}); }
  /// `find` runs on the simulation's thread.
  void select(std::function<ParticleIds(History&)> find, Combine combine = Combine::replace);
  void edit(EditSelection::Action action);
  /// Hands a copy of them to `use` in a later frame.
  void lift(std::function<void(const Stamp&)> use);

 private:
  void assign(ParticleIds ids);

  Session& session_;
  std::shared_ptr<const ParticleIds> ids_ = std::make_shared<ParticleIds>();
  WorldWatch<Shape> watch_;
};

}  // namespace motes
