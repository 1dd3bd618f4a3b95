#pragma once

#include "core/named_looks.hpp"
#include "io/files.hpp"

namespace motes {

/// Throws InputError if the text is no look.
NamedLook parse_look(std::string_view text);
std::string look_text(const NamedLook& look);

/// Where the user's look of that name is kept.
Path saved_look_path(const std::string& name);
/// By name. Files that cannot be read are left out.
std::vector<NamedLook> saved_looks();
void save_look(const NamedLook& look);

/// The stops of a palette made of a PNG's or a JPEG's main colors.
Value palette_from_picture(const Path& path);

/// The edit for a look's name, a look's file, or a picture, which gives only its colors. Throws
/// InputError if it is none of these.
std::vector<Change> changes_for_look(const std::string& name, const Params& params,
                                     const Sprites& sprites);

}  // namespace motes
