#pragma once

#include <functional>
#include <string>

namespace motes {

/// Points out one row of a panel: opens its section, scrolls to it, and frames it for a moment.
class RowSpotlight {
 public:
  void aim_at(std::string key, std::string section);
  /// Of the row that was last pointed out.
  const std::string& key() const { return key_; }
  /// Whether the frame still shows, and so needs to be drawn again.
  bool is_lit() const;

  /// To be called before the sections are drawn.
  void open_its_section();
  /// Calls `draw`, which draws the row of `key`.
  void around(const std::string& key, const std::function<void()>& draw);

 private:
  std::string key_;
  std::string section_;  ///< Until it is opened.
  int scrolls_left_ = 0;
  double dark_at_ = 0;
};

}  // namespace motes
