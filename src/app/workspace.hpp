#pragma once

#include "app/browse/tour.hpp"
#include "app/creatures/creature_tools.hpp"
#include "app/editor/rule_panel.hpp"
#include "app/lab/laboratory.hpp"
#include "app/live/lanes.hpp"
#include "app/live/live_bar.hpp"
#include "app/live/live_options.hpp"
#include "app/panels/advice_cards.hpp"
#include "app/panels/explorer.hpp"
#include "app/panels/export_dialog.hpp"
#include "app/panels/file_dialog.hpp"
#include "app/panels/gallery.hpp"
#include "app/panels/side_panel.hpp"
#include "app/panels/status_line.hpp"
#include "app/panels/toolbar.hpp"
#include "app/search/search_box.hpp"
#include "app/session/autosave.hpp"

namespace motes {

/// Everything inside the window: it lays the panels out around the viewport and carries out
/// actions.
class Workspace {
 public:
  struct Options {
    Path output_folder;
    bool interactive;  ///< False for a scripted run, which gets no hints and no autosave.
    bool offers_last_scene;
    LiveOptions live;
  };

  Workspace(Session& session, Settings& settings, const GlContext& spare_context,
            const Options& options);

  /// Builds this frame's panels, between ImGui's beginning and end of it.
  void update();
  /// Hands the new frames to the trails, the recording and the screenshots, seen or not.
  void feed_renderer_and_captures();
  /// Draws the particles, which lie under the panels.
  void draw_worlds();

  /// For all actions but those on the window itself.
  void perform(Action action);
  /// The few shortcuts that work in the text of a rule.
  void perform_while_typing(Action action);
  /// The action that was chosen in the search, once. It may be one on the window itself.
  std::optional<Action> take_searched_action() { return std::exchange(searched_action_, {}); }
  void choose_tool(std::size_t index);
  void open_file(const Path& path);
  /// On closing, once the player has halted.
  void finish();

  /// Whether keys belong to a text field or a dialog, and are no shortcuts.
  bool typing() const {
    return ImGui::GetIO().WantTextInput || gallery_shown_ || files_.shown() || exports_.shown ||
           creatures_.shows_dialog() || search_.shown();
  }
  /// Whether something depends on the clock, so that frames are needed even without input.
  bool needs_periodic_frames() const;

  /// Whether closing now would throw a picture or a video away.
  bool rendering() const { return render_queue_.progress().has_value(); }

  RenderQueue& render_queue() { return render_queue_; }
  Viewport& viewport() { return viewport_; }
  const SoundSource& sound() const { return sound_; }
  Recorder& recorder() { return captures_.recorder(); }
  StatusLine& status_line() { return status_line_; }

 private:
  bool shows_world() const { return !gallery_shown_ && !explorer_.shown(); }
  /// Whether the scene has to stand still, though it is not paused.
  bool waits();
  void show_world();
  void poll();
  void update_live();
  bool open_by_name(const std::string& name);
  void fit_new_shape();
  void track_gestures();
  void draw_lanes(ui::Rect place);
  void show_lanes(bool shown);
  void update_viewport(ui::Rect place);
  ui::Rect lay_out_world(ImVec2 window);
  void update_gallery(ui::Rect place);
  void start_tour(const Gallery& selection);
  void update_dialogs();
  void ask_for_file(FileDialog::Purpose purpose);
  void navigate(Action action);
  bool shows_side_panel() const;
  void toggle_side_panel();
  void toggle_look();
  void take_palette_from(const Path& picture);
  void show_rule();
  void save_rule();
  void show_search();
  void list_actions(std::vector<SearchEntry>& entries);
  void list_controls(std::vector<SearchEntry>& entries);
  void list_parameters(std::vector<SearchEntry>& entries);
  void list_scenes(std::vector<SearchEntry>& entries);
  void show_side_panel();
  void reveal_parameter(const std::string& key);

  Session& session_;
  Settings& settings_;
  Viewport viewport_;
  CreatureTools creatures_{session_, viewport_};
  RenderQueue render_queue_;
  SoundSource sound_;
  RemoteControl remote_;
  Captures captures_;
  Catalog catalog_;
  std::optional<Autosave> autosave_;
  Tour tour_;

  SidePanel side_panel_;
  RulePanel rule_panel_;
  TimelineStrip timeline_;
  Laboratory laboratory_;
  TrackControls track_controls_;
  LiveBar live_bar_;
  Lanes lanes_;
  StatusLine status_line_;
  AdviceCards advice_;
  Gallery gallery_;
  Explorer explorer_;
  FileDialog files_;
  ExportDialog exports_;
  SearchBox search_;
  std::optional<Action> searched_action_;
  bool panels_shown_ = true;
  /// In a small window the side panel starts hidden, whatever the settings say.
  bool small_window_shows_panel_ = false;
  bool lanes_shown_ = false;
  std::pair<std::uint64_t, std::uint64_t> last_moment_;  ///< The epoch and step of the last frame.
  std::pair<std::uint64_t, Value::List> last_shape_;     ///< With the count of opened scenes.
  bool gallery_shown_ = false;
  bool help_shown_ = false;
  double wheel_time_ = 0;
  Value timeline_memory_;
};

/// The timeline's memory budget from the settings.
HistoryLimits history_limits(const Settings& settings);

}  // namespace motes
