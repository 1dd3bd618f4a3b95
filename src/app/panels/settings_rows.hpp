#pragma once

#include "app/panels/param_editor.hpp"
#include "app/session/session.hpp"
#include "app/session/settings.hpp"

namespace motes {

/// The rows of one group of the settings.
void edit_settings(ParamEditor& editor, Session& session, Settings& settings,
                   const std::string& group);

}  // namespace motes
