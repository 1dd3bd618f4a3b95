#pragma once

#include <string>
#include <string_view>

#include "motes/scene.hpp"

namespace motes {

inline constexpr std::size_t max_preset_bytes = 16U << 20U;

/// Throws InputError, naming the key, for anything that is not a valid preset.
Scene parse_preset(std::string_view text);
Scene preset_from(const Value& preset);

/// Every key, in the order of the parameter table.
std::string preset_text(const Scene& scene);
Value preset_value(const Scene& scene, const Params& values);

/// Reads `--set`'s KEY=VALUE, where VALUE is JSON or a bare word.
Change parse_setting(std::string_view setting, const Params& params);

}  // namespace motes
