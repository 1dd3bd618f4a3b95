#pragma once

#include <atomic>

#include "app/panels/param_editor.hpp"
#include "app/panels/variant_grid.hpp"
#include "app/session.hpp"
#include "app/worker.hpp"

namespace motes {

/// Breeding: nine variants of a scene, of which the user picks the parent of the next nine.
class Explorer {
 public:
  explicit Explorer(Session& session) : session_(session) {}
  ~Explorer() { hide(); }

  /// Begins with the session's scene, unless that came from here: then it goes on where it was.
  void show();
  void hide();
  bool shown() const { return shown_; }

  /// Builds the panels. `draw_worlds` follows.
  void update(ui::Rect place);
  void draw_worlds() { grid_.draw_worlds(); }

  /// Goes so many generations on, or back.
  void turn(int generations);
  /// Opens the variant under the pointer, or else the parent.
  void open_choice();
  /// Looks for a lively random scene and opens it. It works while hidden too.
  void surprise();
  void poll() { worker_.poll(); }

 private:
  struct Generation {
    Scene parent;
    Nursery::Litter litter{};
  };

  void use_model_of(const Scene& scene);
  void breed(Scene parent);
  void raise();
  void open(Scene scene);
  void draw_panel(ui::Rect place);
  void draw_locks();

  Session& session_;
  bool shown_ = false;
  std::vector<Generation> generations_;
  std::size_t current_ = 0;
  std::optional<Params> last_opened_;
  const Model* model_ = nullptr;
  Straying straying_;
  bool litter_is_stale_ = false;
  std::optional<Nursery> nursery_;
  VariantGrid grid_;
  ParamEditor editor_;
  std::shared_ptr<std::atomic<bool>> surprise_canceled_;  ///< Null unless one is being looked for.
  Worker worker_;
};

}  // namespace motes
