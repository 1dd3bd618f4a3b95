#pragma once

#include <optional>
#include <string>
#include <vector>

#include "motes/params.hpp"
#include "rule/diagnostic.hpp"
#include "rule/routine.hpp"

namespace motes::rule {

/// A `set` line. Whether the key exists and the value suits it is for the model to say.
struct Setting {
  std::string key;
  Value value;
  Span key_span;
  Span value_span;
};

struct Slider {
  std::string name;
  double value = 0;
  Range range;
  bool logarithmic = false;
  std::string help;
};

struct Measurement {
  std::string name;
  std::string help;
};

/// A rule that is ready to run. Its routines take the inputs of rule/inputs.hpp, with the sliders'
/// values at their end.
struct CompiledRule {
  std::string description;
  std::size_t dimensions = 2;
  std::size_t own_dimensions = 2;  ///< Those that the text sets, which the user may override.
  std::vector<Setting> settings;
  std::vector<Slider> sliders;
  std::vector<Measurement> measures;
  /// The names of the position, the velocity, the species and the states. The look comes after
  /// them: the color and then the size, each only if the rule assigns it.
  std::vector<std::string> columns;
  std::optional<std::size_t> color_column;
  std::optional<std::size_t> size_column;
  bool reads_mouse = false;
  bool reads_matrix = false;
  bool uses_species = false;  ///< Whether the text has anything to do with them.
  std::optional<Span> species_assignment;
  std::vector<Diagnostic> warnings;

  /// The tally of both is the share of particles whose new state was not finite.
  Routine start;
  Routine substep;
  Routine measure;  ///< Its results are the measures.
};

/// `dimensions` overrides the text's own. Throws TextError.
CompiledRule compile(std::string_view text, std::optional<std::size_t> dimensions = {});

}  // namespace motes::rule
