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
  copy,
  cut,
  paste,
  select_all,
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
  look,
  shuffle_look,
  plots,
  lanes,
  key_camera,
  toggle_panel,
  hide_panels,
  full_screen,
  help,
  search,
  larger,
  smaller,
  default_size,
  quit,
  palette_from_picture,
  shape_from_picture,
  open_sound,
  delete_key,
  accept,
  leave,
};

struct ActionInfo {
  Action action;
  const char* title;
  const char* keys;
  const char* keywords = "";  ///< Other words by which the search finds it.
};

/// In the order of `Action`. The last few have no entry, since they have no key or its meaning
/// depends on what is shown.
inline constexpr std::array<ActionInfo, 39> action_infos{{
    {Action::play_pause, "Play or pause", "Space", "stop start run"},
    {Action::step, "Take one step", "Period"},
    {Action::restart, "Restart", "R", "reset"},
    {Action::reseed, "Restart with a new seed", "Shift+R", "random"},
    {Action::back, "Go back one second", "Left", "rewind timeline"},
    {Action::forward, "Go forward one second", "Right", "timeline"},
    {Action::undo, "Undo", "Ctrl+Z"},
    {Action::redo, "Redo", "Ctrl+Shift+Z"},
    {Action::copy, "Copy the selection", "Ctrl+C"},
    {Action::cut, "Cut the selection", "Ctrl+X"},
    {Action::paste, "Paste a creature", "Ctrl+V"},
    {Action::select_all, "Select all particles", "Ctrl+A"},
    {Action::gallery, "Gallery", "G", "presets scenes browse star"},
    {Action::tour, "Tour the presets", "T", "slideshow"},
    {Action::explore, "Explore variants of this scene", "E", "breed evolve mutate"},
    {Action::surprise, "Surprise me", "S", "random"},
    {Action::open, "Open a file", "Ctrl+O", "load import picture shape floor plan"},
    {Action::save, "Save a preset or a snapshot", "Ctrl+S", "keep"},
    {Action::new_rule, "Type a new rule", "Ctrl+N", "code model editor"},
    {Action::save_rule, "In a rule's text: save it", "Ctrl+S"},
    {Action::toggle_rule, "Show or hide the rule's text", "C", "code editor"},
    {Action::screenshot, "Take a screenshot", "F12", "picture photo image png"},
    {Action::record, "Start or stop recording", "Shift+F12", "video film movie"},
    {Action::export_media, "Export a picture or a video", "Ctrl+E",
     "film movie render print png mp4 webm gif loop"},
    {Action::fit, "Fit the view", "F", "zoom camera center"},
    {Action::look, "Colors, style and frame", "L", "palette glow trails"},
    {Action::shuffle_look, "Shuffle the look", "Shift+L", "random colors"},
    {Action::plots, "Plots and experiments", "M", "laboratory measures"},
    {Action::lanes, "Animate: keys, sound and MIDI", "A", "keyframes tracks music"},
    {Action::key_camera, "Set a key for the camera", "K", "keyframe"},
    {Action::toggle_panel, "Show or hide the side panel", "P"},
    {Action::hide_panels, "Show or hide all panels", "H"},
    {Action::full_screen, "Full screen", "F11", "fullscreen"},
    {Action::help, "Help", "F1", "shortcuts keys manual"},
    {Action::search, "Search for anything", "Ctrl+K"},
    {Action::larger, "Larger panels", "Ctrl+plus", "scale font size"},
    {Action::smaller, "Smaller panels", "Ctrl+minus", "scale font size"},
    {Action::default_size, "Panels at their default size", "Ctrl+0"},
    {Action::quit, "Quit", "Ctrl+Q", "exit close"},
}};

inline const ActionInfo& info_of(Action action) {
  return action_infos.at(static_cast<std::size_t>(action));
}

/// The action of a shortcut. Keys go by what they type, and so follow the keyboard's layout.
/// Where that has no Latin letters, they go by their position.
std::optional<Action> shortcut_of(const SDL_Event& event);
bool asks_to_quit(const SDL_Event& event);
/// The tool that a digit chooses, counting from 0.
std::optional<std::size_t> tool_chosen_by(const SDL_Event& event);

}  // namespace motes
