#pragma once

#include "motes/model.hpp"

/// Which knob moves which slider, as the setting `midi` keeps it. A knob may move another slider in
/// each model, and one that moves a `view.` key does so in all of them.
namespace motes {

struct MidiMapping {
  int controller = 0;
  std::string key;      ///< A key or a path.
  std::string model{};  ///< Empty for all models.
};

/// The declaration of the setting.
Param midi_mappings_param();

std::vector<MidiMapping> mappings_for(const Value& setting, const Model& model);
/// It replaces what the knob did in this model, and any other knob of the slider.
Value with_mapping(const Value& setting, const Model& model, MidiMapping mapping);
Value without_mapping(const Value& setting, const MidiMapping& mapping);

}  // namespace motes
