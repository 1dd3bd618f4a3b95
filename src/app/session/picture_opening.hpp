#pragma once

#include "app/session/session.hpp"

/// What becomes of a picture that the user drops on the window, or chooses.
namespace motes {

/// The endings of PNG and JPEG files.
std::vector<std::string> picture_endings();

/// Has the particles take the picture's shape, or makes it the crowd's floor plan.
void use_picture(Session& session, const Path& path);

/// The same, unless the picture carries a scene. Then that opens, and a notice offers the other
/// use.
void open_picture(Session& session, const Path& path);

}  // namespace motes
