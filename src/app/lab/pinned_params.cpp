#include "app/lab/pinned_params.hpp"

#include "core/key_path.hpp"
#include "core/param_math.hpp"
#include "motes/error.hpp"

namespace motes {

std::vector<Param> pinned_params(const Session& session) {
  std::vector<Param> pinned;
  for (const std::string& path : session.scene().pinned) {
    try {
      const Param& whole = session.params().declaration(path);
      if (whole.is_code || !is_shown(whole, session.params())) continue;
      Param param = part_at(whole, path);
      value_at(whole, session.params()[whole.key], path);
      value_at(whole, session.baseline()[whole.key], path);
      if (is_path(path) || param.label.empty()) param.label = path;
      param.appearance = param.appearance || whole.appearance;
      pinned.push_back(std::move(param));
    } catch (const InputError&) {
      continue;  // An edit has taken the slider or the item away, and another may bring it back.
    }
  }
  return pinned;
}

}  // namespace motes
