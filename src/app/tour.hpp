#pragma once

#include "app/library.hpp"

namespace motes {

/// Shows scenes one after another, in a loop, each with its name for a moment.
class Tour {
 public:
  void start(std::vector<Library::Item> stops, Library& library);
  void end() { stops_.clear(); }
  bool running() const { return !stops_.empty(); }

  /// Goes so many stops on, or back.
  void skip(int stops, Library& library);
  void update(Session& session, Library& library, ui::Rect stage);

 private:
  std::vector<Library::Item> stops_;
  std::size_t stop_ = 0;
  std::chrono::steady_clock::time_point arrived_;
};

}  // namespace motes
