#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "motes/drawing.hpp"
#include "motes/random.hpp"

namespace motes {

/// Colors, style and light that can be given to any scene. The camera, the frame and the size of
/// the particles are no part of it.
struct NamedLook {
  std::string name;
  std::vector<Change> settings;
  std::filesystem::path file{};  ///< Where it is kept, if it is the user's.

  /// The value that it gives a key, or else that key's default.
  Value operator[](std::string_view key) const;
};

/// The declarations of all the keys that a look may set.
const ParamTable& named_look_params();

std::span<const NamedLook> built_in_looks();

/// The look that a scene has. `sprites` are as it is drawn.
NamedLook look_of(std::string name, const Params& params, const Sprites& sprites);

/// The edit that gives a scene the look. It changes nothing but the picture.
std::vector<Change> changes_for(const NamedLook& look, const Params& params,
                                const Sprites& sprites);

/// One of the built-in looks, in another palette that suits it and with its light varied.
NamedLook shuffled_look(Random random);

}  // namespace motes
