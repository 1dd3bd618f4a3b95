#pragma once

#include "app/session/session.hpp"

namespace motes {

/// As `ui::begin_card`, but opaque and outlined, since particles behind controls would distract.
void begin_solid_card(const char* id, ImVec2 position, ImVec2 pivot);
/// Begins the strip at the top of the world that holds a tool's options. Needs `end_strip`.
void begin_top_strip(ui::Rect world);
/// The same at the foot of the world.
void begin_bottom_strip(ui::Rect world);
void end_strip();
void strip_label(const std::string& words, ImU32 tint);
/// A thin line between two groups of a strip's controls.
void strip_divider();

/// Offers the values of the tool's `mode_key`, if it has one.
void draw_tool_modes(Session& session, const Tool& tool, ui::Rect world);

}  // namespace motes
