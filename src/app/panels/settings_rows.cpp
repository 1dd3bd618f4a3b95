#include "app/panels/settings_rows.hpp"

#include "core/param_math.hpp"

namespace motes {

void edit_settings(ParamEditor& editor, Session& session, Settings& settings,
                   const std::string& group) {
  for (const Param& param : settings.params().table()) {
    if (param.group != group || !is_shown(param, settings.params())) continue;
    if (const auto value = editor.edit(param, settings[param.key], param.initial))
      session.attempt_edit(settings.params().table(), [&] { settings.set(param.key, *value); });
  }
}

}  // namespace motes
