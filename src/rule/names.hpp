#pragma once

#include <span>
#include <string_view>

namespace motes::rule {

/// A word of the language, for an editor's reference, colors and completion.
struct BuiltInName {
  enum class Kind {
    statement,
    parameter,  ///< `set` gives its default.
    value,      ///< A rule cannot define this name otherwise.
    constant,   ///< A rule's own name hides it.
    neighbor,   ///< Known only inside `sum`, `mean` and `pick`.
    function,
  };

  std::string_view name;
  Kind kind;
  std::string_view group;  ///< A heading, which consecutive names share.
  std::string_view usage;  ///< Such as "clamp(x, low, high)".
  std::string_view help;   ///< One sentence.
};

std::span<const BuiltInName> built_in_names();

/// Null if there is none.
const BuiltInName* find_built_in(std::string_view name, BuiltInName::Kind kind);

/// Whether rules have had a parameter of this key since their release. No slider may take it.
bool is_reserved_key(std::string_view key);

}  // namespace motes::rule
