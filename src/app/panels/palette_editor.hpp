#pragma once

#include "app/desktop/actions.hpp"
#include "app/session/session.hpp"

namespace motes {

/// The rows below the palette's dropdown: its stops, and the ways to get others. Any edit turns the
/// palette into the user's own list. Returns an action if a picture is to be chosen.
std::optional<Action> edit_palette_stops(Session& session);

}  // namespace motes
