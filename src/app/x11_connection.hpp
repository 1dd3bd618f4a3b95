#pragma once

#include <functional>
#include <optional>

#include "gpu/context.hpp"

namespace motes {

/// Watches a window's connection to the X server, if it has one. When the server ends, Xlib ends
/// the process from inside whichever call notices it, so there is no leaving in the usual way.
class X11Connection {
 public:
  /// `last_act` runs on the thread that makes this, must not use the display, and returns the
  /// process's exit status. There can be one of these at a time.
  X11Connection(const GlContext& context, std::function<int()> last_act);
  ~X11Connection();
  X11Connection(const X11Connection&) = delete;
  X11Connection& operator=(const X11Connection&) = delete;

  /// Empty unless the window is on X11.
  std::optional<int> socket() const { return socket_; }

  /// Another thread may be the one that notices, so this is to be called before each frame.
  static void end_process_if_lost();
  /// During the last act: lets the calling thread draw off screen with a context.
  static void make_current_without_window(const GlContext& context);

 private:
  std::optional<int> socket_;
};

}  // namespace motes
