#pragma once

#include <set>

#include "app/session/session.hpp"
#include "rule/diagnostic.hpp"

namespace motes {

/// The model's advice, such as that a crowd is locked, with a button for the edit that would help.
/// A card stays at the foot of the world for as long as it applies, unless it is dismissed.
class AdviceCards {
 public:
  /// Returns the part of `world` that is left above the cards.
  /// Advice that repeats one of the editor's `warnings` gets none.
  ui::Rect draw(Session& session, ui::Rect world, std::span<const rule::Diagnostic> warnings);

 private:
  std::set<std::string> dismissed_;  ///< Their texts, until another scene is opened.
  std::uint64_t opened_count_ = 0;
};

}  // namespace motes
