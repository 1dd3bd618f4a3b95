#pragma once

#include "app/panels/viewport.hpp"
#include "gpu/gpu.hpp"
#include "window/gl_context.hpp"

namespace motes {

/// One running scene of a show, with a thread of its own. It keeps no past.
class Stage {
 public:
  /// `context` shares buffers with the window's, and is current on no thread.
  Stage(const GlContext& context, EngineOptions engine, double speed);

  /// Begins to open a scene, with another seed if one is given.
  void open(const std::string& name, std::optional<std::uint64_t> seed);
  /// To be called once a frame.
  void update();

  const std::string& name() const { return name_; }
  /// Whether the scene has been opened, and its first frame is there.
  bool is_ready() const { return is_ready_; }
  /// Why it could not be opened, or has stopped.
  const std::optional<std::string>& failure() const { return failure_; }
  /// How long it has played: in the scene's own time, or by the clock if it runs slower than that.
  double seconds() const;
  /// Whether it has come to rest, collapsed or flown apart, and stayed so.
  bool has_died_down() const;

  Session& session() { return session_; }
  Viewport& viewport() { return viewport_; }

 private:
  double scene_seconds() const;
  void watch_fate();

  Gpu gpu_;
  Session session_;
  Viewport viewport_;
  std::string name_;
  std::uint64_t openings_ = 0;  ///< Tells the answers for this scene from those for the last.
  bool is_ready_ = false;
  std::optional<std::string> failure_;
  std::uint64_t played_at_start_ = 0;
  double clock_seconds_ = 0;
  double next_judgment_ = 0;
  int lifeless_judgments_ = 0;
};

}  // namespace motes
