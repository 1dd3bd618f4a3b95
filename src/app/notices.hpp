#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "app/ui/widgets.hpp"

namespace motes {

/// Short messages over the world, which go away by themselves or when clicked.
class Notices {
 public:
  enum class Tone { done, event, problem };

  void add(Tone tone, std::string title, std::string detail = "");
  bool empty() const { return notices_.empty(); }
  void draw(ui::Rect stage);

 private:
  struct Notice {
    Tone tone;
    std::string title;
    std::string detail;
    std::chrono::steady_clock::time_point until;
  };

  std::vector<Notice> notices_;
};

}  // namespace motes
