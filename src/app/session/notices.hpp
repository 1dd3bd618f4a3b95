#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "app/ui/widgets.hpp"

namespace motes {

/// Short messages over the world, which go away by themselves or when clicked.
class Notices {
 public:
  enum class Tone { done, event, note, problem };

  void add(Tone tone, std::string title, std::string detail = "");
  /// With a button that does something.
  void offer(std::string title, std::string detail, std::string button,
             std::function<void()> action, Tone tone = Tone::event);
  void remove(const std::string& title);
  void withdraw_offers();
  /// The problems that have not been drawn yet, a line each.
  std::vector<std::string> unseen_problems() const;
  bool empty() const { return notices_.empty(); }
  void draw(ui::Rect viewport);

 private:
  struct Notice {
    Tone tone;
    std::string title;
    std::string detail;
    std::chrono::steady_clock::time_point until;
    std::string button{};
    std::function<void()> action{};
    bool seen = false;
  };

  void push(Notice notice);

  std::vector<Notice> notices_;
};

}  // namespace motes
