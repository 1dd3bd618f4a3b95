#pragma once

// Everything that a model can use. The built-in models are made of the same parts.

#include "motes/domain.hpp"
#include "motes/error.hpp"
#include "motes/extent.hpp"
#include "motes/marks.hpp"
#include "motes/measures.hpp"
#include "motes/model.hpp"
#include "motes/palette.hpp"
#include "motes/parallel.hpp"
#include "motes/roles.hpp"
#include "motes/shape.hpp"
#include "motes/space.hpp"
#include "motes/species.hpp"
#include "motes/tools.hpp"
#include "motes/walls.hpp"

namespace motes {

/// A plain name for `Kind`, the type of a parameter's value.
using ParamKind = Kind;
/// A plain name for `Fate`, what has become of a scene.
using SceneOutcome = Fate;
/// A plain name for `Link`, which says who interacts with whom up to which distance.
using PairCutoff = Link;

}  // namespace motes
