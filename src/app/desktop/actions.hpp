#pragma once

#include <array>
#include <optional>

union SDL_Event;

namespace motes {

/// What a toolbar button or a shortcut asks for.
enum class Action {
  play_pause,
  step,
  restart,
  reseed,
  back,
  forward,
  undo,
  redo,
  gallery,
  tour,
  explore,
  surprise,
  open,
  save,
  new_rule,
  save_rule,
  toggle_rule,
  screenshot,
  record,
  export_media,
  fit,
  plots,
  toggle_panel,
  hide_panels,
  full_screen,
  help,
  larger,
  smaller,
  default_size,
  quit,
  accept,
  leave,
};

struct ActionInfo {
  Action action;
  const char* title;
  const char* keys;
};

/// In the order of `Action`. `accept` and `leave` have no entry, since their meaning depends on
/// what is shown.
inline constexpr std::array<ActionInfo, 30> action_infos{{
    {Action::play_pause, "Play or pause", "Space"},
    {Action::step, "Take one step", "Period"},
    {Action::restart, "Restart", "R"},
    {Action::reseed, "Restart with a new seed", "Shift+R"},
    {Action::back, "Go back one second", "Left"},
    {Action::forward, "Go forward one second", "Right"},
    {Action::undo, "Undo", "Ctrl+Z"},
    {Action::redo, "Redo", "Ctrl+Shift+Z"},
    {Action::gallery, "Gallery", "G"},
    {Action::tour, "Tour the presets", "T"},
    {Action::explore, "Explore variants of this scene", "E"},
    {Action::surprise, "Surprise me", "S"},
    {Action::open, "Open a file", "Ctrl+O"},
    {Action::save, "Save a preset or a snapshot", "Ctrl+S"},
    {Action::new_rule, "Type a new rule", "Ctrl+N"},
    {Action::save_rule, "In a rule's text: save it", "Ctrl+S"},
    {Action::toggle_rule, "Show or hide the rule's text", "C"},
    {Action::screenshot, "Take a screenshot", "F12"},
    {Action::record, "Start or stop recording", "Shift+F12"},
    {Action::export_media, "Export a picture or a video", "Ctrl+E"},
    {Action::fit, "Fit the view", "F"},
    {Action::plots, "Plot the measures", "M"},
    {Action::toggle_panel, "Show or hide the side panel", "P"},
    {Action::hide_panels, "Show or hide all panels", "H"},
    {Action::full_screen, "Full screen", "F11"},
    {Action::help, "Help", "F1"},
    {Action::larger, "Larger panels", "Ctrl+plus"},
    {Action::smaller, "Smaller panels", "Ctrl+minus"},
    {Action::default_size, "Panels at their default size", "Ctrl+0"},
    {Action::quit, "Quit", "Ctrl+Q"},
}};

inline const ActionInfo& info_of(Action action) {
  return action_infos.at(static_cast<std::size_t>(action));
}

/// The action of a shortcut. Keys go by what they type, and so follow the keyboard's layout.
/// Where that has no Latin letters, they go by their position.
std::optional<Action> shortcut_of(const SDL_Event& event);
/// The tool that a digit chooses, counting from 0.
std::optional<std::size_t> tool_chosen_by(const SDL_Event& event);

}  // namespace motes
