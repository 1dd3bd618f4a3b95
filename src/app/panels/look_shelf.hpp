#pragma once

#include "app/session/session.hpp"
#include "core/named_looks.hpp"

namespace motes {

/// The named looks as swatches, with the buttons that shuffle, save and reset the look.
class LookShelf {
 public:
  void draw(Session& session);
  /// The built-in ones, and then the user's.
  const std::vector<NamedLook>& looks();

 private:
  void draw_swatches(Session& session);
  void draw_buttons(Session& session);
  void ask_for_name(Session& session);
  void remove(Session& session, const NamedLook& look);

  std::vector<NamedLook> looks_;  ///< Empty until the user's are read, or read again.
  std::string name_;
};

void apply_look(Session& session, const NamedLook& look);
void shuffle_look(Session& session);

}  // namespace motes
