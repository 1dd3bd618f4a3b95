#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "motes/model.hpp"
#include "rule/diagnostic.hpp"

/// The model `rule`, whose parameter `source` is a text in the rule language. Each text is a
/// variant of the model, with its own sliders, columns, measures and laws.
namespace motes::rule {

inline constexpr const char* file_ending = ".rule";
inline constexpr const char* source_key = "source";

/// The key of the first tool of a rule that reads the mouse. It only sets `mouse` and `mouse_down`.
inline constexpr const char* pointer_tool = "pointer";
/// The `Brush::tool` to hold while the pointer is over such a world and no button is down.
inline constexpr const char* hover_tool = "hover";

/// The variant with the default text, which is also the template for a new rule.
const Model& model();

/// Without `dimensions`, the text decides them. Throws TextError.
std::shared_ptr<const Model> model_for(const std::string& text,
                                       std::optional<std::size_t> dimensions = {});

/// The `source` that a .rule file holds: without a byte order mark, and with plain line ends.
std::string source_from_file(std::string_view bytes);

/// What an editor shows beside a text.
struct Report {
  std::optional<Diagnostic> error;  ///< The first one. With it there are no warnings.
  std::vector<Diagnostic> warnings;
};

/// Compiles the text as an edit of these parameters' `source` would, or by itself.
Report check_text(std::string_view text, const Params* running = nullptr);

}  // namespace motes::rule
