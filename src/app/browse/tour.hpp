#pragma once

#include "app/browse/catalog.hpp"

namespace motes {

/// Shows scenes one after another, in a loop, each with its name for a moment.
class Tour {
 public:
  void start(std::vector<Catalog::Item> stops, Catalog& catalog);
  void end() { stops_.clear(); }
  bool running() const { return !stops_.empty(); }

  /// Moves forward by this many scenes, or back if negative.
  void skip(int stops, Catalog& catalog);
  void update(Session& session, Catalog& catalog, ui::Rect viewport);

 private:
  std::vector<Catalog::Item> stops_;
  std::size_t stop_ = 0;
  std::chrono::steady_clock::time_point arrived_;
};

}  // namespace motes
