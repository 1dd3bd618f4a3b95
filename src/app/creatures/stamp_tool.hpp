#pragma once

#include "app/creatures/selection.hpp"
#include "app/panels/viewport.hpp"
#include "render/image_texture.hpp"

namespace motes {

/// Carries a stamp under the pointer, and places it. Where its rules are not the scene's, it asks
/// what to bring.
class StampTool {
 public:
  StampTool(Session& session, SelectedParticles& selection, Viewport& viewport)
      : session_(session), selection_(selection), viewport_(viewport) {}

  void hold(Stamp stamp);
  void put_away();
  /// Null if none is held.
  const Stamp* held() const { return stamp_.get(); }
  bool is_asking() const { return question_.has_value(); }

  void update(const WorldView& view);
  void draw_question();

 private:
  struct Question {
    Vec3 at;
    bool keeps_stamp;
    StampFit fit;
  };
  struct Dot {
    Vec3 offset;
    ImU32 color;
  };

  void place(Vec3 at, Bring bring, bool keeps_stamp);
  std::optional<Bring> draw_choices(const StampFit& fit);

  Session& session_;
  SelectedParticles& selection_;
  Viewport& viewport_;
  std::shared_ptr<const Stamp> stamp_;
  std::vector<Dot> preview_;
  std::optional<Question> question_;
  /// It outlives the question, since the frame that answers that still draws it.
  std::optional<ImageTexture> thumbnail_;
  bool was_answered_ = false;  ///< So that placing one stamp many times asks only once.
};

/// A picture of the stamp's particles alone, in the look that they had.
Image thumbnail_of(const Stamp& stamp, Viewport& viewport);

}  // namespace motes
