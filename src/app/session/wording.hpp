#pragma once

#include <string>

#include "motes/scene.hpp"

/// Scenes and values in the words that the panels use.
namespace motes {

/// The message with the panel's labels in place of keys: "friction_decay is 7" as "Glide is 7".
std::string with_labels(const std::string& message, const ParamTable& table);
/// Its name, shortened if it is very long, or else its model's.
std::string title_of(const Scene& scene);
/// "at_once" as "At once".
std::string choice_label(const Param& param, std::string choice);
std::string shown_value(const Param& param, const Value& value);
/// Such as "Backward: At once".
std::string event_text(const Event& event, const Params& params);
/// Such as "1,200 particles".
std::string particle_count_text(std::size_t count);
/// Such as "1:05.3".
std::string clock_text(double seconds);

}  // namespace motes
