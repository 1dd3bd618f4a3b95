#include "app/workspace.hpp"

#include <algorithm>

#include "app/panels/help.hpp"
#include "app/panels/legend.hpp"
#include "app/panels/progress_card.hpp"
#include "app/panels/tool_options.hpp"
#include "app/session/picture_opening.hpp"
#include "app/session/wording.hpp"
#include "io/look_files.hpp"
#include "io/scenes.hpp"
#include "live/sound_file.hpp"
#include "models/rule/rule.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

/// Turns of the wheel that are closer together than this are one gesture.
constexpr double wheel_pause = 0.6;

}  // namespace

HistoryLimits history_limits(const Settings& settings) {
  return {.bytes = static_cast<std::size_t>(settings["timeline_memory"].number()) << 20U,
          .min_worlds = 4};
}

Workspace::Workspace(Session& session, Settings& settings, const GlContext& spare_context,
                     const Options& options)
    : session_(session),
      settings_(settings),
      render_queue_(spare_context),
      sound_(options.live.sensitivity.value_or(settings["sensitivity"].number())),
      remote_(settings, options.live.osc, session.notices()),
      captures_(session, viewport_, render_queue_, sound_, settings, options.output_folder),
      catalog_(session, render_queue_),
      rule_panel_(session, options.interactive),
      laboratory_(session, options.output_folder),
      track_controls_(session, remote_),
      live_bar_(session, settings, sound_, remote_),
      lanes_(session, track_controls_),
      explorer_(session),
      timeline_memory_(settings["timeline_memory"]) {
  if (options.interactive) autosave_.emplace(session, options.offers_last_scene);
  side_panel_.set_row_hook(
      [this](const std::string& path) { return track_controls_.begin_row(path); });
  session.player().set_speed(options.live.speed);
  if (options.live.audio) sound_.open_file_now(session, *options.live.audio);
  if (options.live.microphone) sound_.listen(session, "");
  if (!settings.problem.empty())
    session.notices().add(Notices::Tone::problem,
                          "Your settings could not be read, and were set aside", settings.problem);
}

bool Workspace::needs_periodic_frames() const {
  return typing() || rule_panel_.is_waiting() || side_panel_.is_waiting() ||
         laboratory_.is_waiting() || creatures_.is_waiting() || !session_.notices().empty() ||
         !render_queue_.idle() || tour_.running() || sound_.listens() || remote_.is_watching() ||
         (autosave_ && autosave_->pending());
}

void Workspace::poll() {
  session_.poll();
  render_queue_.update();
  captures_.update();
  catalog_.update();
  explorer_.evolution().poll();
  laboratory_.update();
  timeline_.update(session_);
  side_panel_.update(session_);
  fit_new_shape();
  if (rule_panel_.update()) settings_.set("rule_editor", true);
  if (autosave_) autosave_->update(viewport_);
  // The budget waits until its slider is released, since a small one drops history for good.
  if (!ImGui::IsAnyItemActive() && timeline_memory_ != settings_["timeline_memory"]) {
    timeline_memory_ = settings_["timeline_memory"];
    session_.player().post(
        [bytes = history_limits(settings_).bytes](History& history) { history.set_budget(bytes); });
  }
}

/// A scene that is framed closely would show only a part of a picture or a text.
void Workspace::fit_new_shape() {
  const Params& params = session_.frame().params;
  Value::List shape;
  for (const char* key : {"shape", "shape_text", "plan"})
    shape.push_back(params.has(key) ? params[key] : Value());
  const auto before = std::exchange(last_shape_, {session_.opened_count(), shape});
  if (before.first == last_shape_.first && !before.second.empty() && before.second != shape)
    viewport_.fit();
}

/// One drag, or one run of turns of the wheel or a knob, is one undo step.
void Workspace::track_gestures() {
  const bool wheeling = ImGui::GetTime() < wheel_time_ + wheel_pause || remote_.is_turning();
  if (ImGui::IsMouseClicked(0) || !(ImGui::IsAnyItemActive() || wheeling)) session_.begin_gesture();
  if (ImGui::GetIO().MouseWheel != 0) wheel_time_ = ImGui::GetTime();
}

void Workspace::update() {
  poll();
  track_gestures();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ui::Rect viewport{{0, 0}, window};
  viewport_.take_frames(session_);
  if (gallery_shown_) {
    update_gallery(viewport);
  } else if (explorer_.shown()) {
    explorer_.update(viewport);
  } else {
    viewport = lay_out_world(window);
  }
  if (!shows_world()) session_.notices().withdraw_offers();
  update_dialogs();
  update_live();
  draw_progress(render_queue_, viewport);
  session_.notices().draw(viewport);
  session_.player().set_requests({.every_frame = recorder().recording(),
                                  .measures = settings_["plots"].flag(),
                                  .wait = waits(),
                                  .idle_brush = viewport_.hover(),
                                  .inputs = {sound_.live_levels(), remote_.positions(),
                                             viewport_.pose_to_record(session_.params()),
                                             viewport_.replaces_recorded_camera}});
}

bool Workspace::waits() {
  return !shows_world() || files_.shown() || exports_.shown || recorder().backed_up() ||
         creatures_.stops_time();
}

void Workspace::update_viewport(ui::Rect place) {
  viewport_.update(session_, place, [this](const WorldView& view) { creatures_.update(view); });
}

ui::Rect Workspace::lay_out_world(ImVec2 window) {
  using namespace ui;
  Rect viewport{{0, 0}, window};
  if (!panels_shown_ || tour_.running()) {
    update_viewport(viewport);
    if (tour_.running()) tour_.update(session_, catalog_, viewport);
    return viewport;
  }
  const bool plotted = settings_["plots"].flag();
  const bool side_panel_shown = shows_side_panel();
  const auto take_bottom = [&](float height) {
    const float bottom = viewport.max.y;
    viewport.max.y = std::max(viewport.min.y, bottom - px(height));
    return Rect{{viewport.min.x, viewport.max.y}, {viewport.max.x, bottom}};
  };
  viewport.min.y = px(Toolbar::height);
  const Rect status = take_bottom(StatusLine::height);
  const Rect strip = take_bottom(TimelineStrip::height);
  const Rect lanes = take_bottom(lanes_shown_ ? LiveBar::height + lanes_.height() : 0);
  const SidePanel::Split parts = SidePanel::split(viewport);
  if (side_panel_shown) viewport = parts.world;
  if (plotted) laboratory_.draw(viewport);
  const bool rule_shown = rule_panel_.has_rule() && settings_["rule_editor"].flag();
  if (rule_shown) {
    if (const auto action = rule_panel_.draw(viewport, settings_)) perform(*action);
  }

  update_viewport(viewport);
  draw_legend(session_, viewport);
  const Tool tool = viewport_.chosen_tool(session_.model());
  draw_tool_modes(session_, tool, viewport);
  const Rect above_controls = creatures_.draw_controls(viewport);
  const bool is_top_free = tool.mode_key.empty() && !creatures_.is_in_use();
  if (autosave_ && settings_["hints"].flag() && is_top_free && draw_hints(viewport))
    settings_.set("hints", false);
  if (side_panel_shown) {
    const Size frame = viewport_.camera().framed();
    if (const auto action = side_panel_.draw(session_, settings_, frame, parts.panel))
      perform(*action);
  }
  side_panel_.draw_windows(session_);
  if (lanes_shown_) draw_lanes(lanes);
  track_controls_.draw_menu();
  status_line_.draw(session_, viewport_, status);
  if (const auto action = timeline_.draw(session_, recorder(), plotted, lanes_shown_, strip))
    perform(*action);
  if (const auto action =
          Toolbar::draw(session_, viewport_, catalog_, side_panel_shown,
                        rule_panel_.has_rule() ? std::optional(rule_shown) : std::nullopt,
                        {{0, 0}, {window.x, viewport.min.y}}))
    perform(*action);
  return advice_.draw(session_, above_controls,
                      rule_shown ? rule_panel_.warnings() : std::span<const rule::Diagnostic>());
}

void Workspace::update_gallery(ui::Rect place) {
  const Gallery::Outcome outcome =
      gallery_.draw(catalog_, settings_, autosave_ ? &*autosave_ : nullptr, place);
  if (outcome == Gallery::Outcome::tours) start_tour(gallery_);
  if (outcome == Gallery::Outcome::closes) gallery_shown_ = false;
}

void Workspace::start_tour(const Gallery& selection) {
  std::vector<Catalog::Item> stops;
  for (const Catalog::Item* item : selection.matches(catalog_)) stops.push_back(*item);
  if (stops.empty()) return;
  show_world();
  tour_.start(std::move(stops), catalog_);
  session_.player().set_playing(true);
}

void Workspace::update_dialogs() {
  draw_help(session_.model(), help_shown_);
  creatures_.draw_dialog();
  search_.draw();
  exports_.draw(session_, settings_, captures_, timeline_);
  const auto choice = files_.draw();
  if (!choice) return;
  if (choice->purpose == FileDialog::Purpose::open) return open_file(choice->path);
  if (choice->purpose == FileDialog::Purpose::sound)
    return sound_.open_file(session_, choice->path);
  if (choice->purpose == FileDialog::Purpose::palette) return take_palette_from(choice->path);
  if (choice->purpose == FileDialog::Purpose::shape) return use_picture(session_, choice->path);
  if (ending_of(choice->path) == rule::file_ending) {
    rule_panel_.save_to(choice->path);
    return catalog_.keep_thumbnail(choice->path, viewport_.capture(Catalog::thumbnail_size));
  }
  session_.save(choice->path, choice->name, viewport_.view_params(),
                [this, path = choice->path, image = viewport_.capture(Catalog::thumbnail_size)] {
                  catalog_.keep_thumbnail(path, image);
                });
}

void Workspace::feed_renderer_and_captures() {
  viewport_.feed_renderer(session_.notices(), [&](const Frame& frame) {
    if (!session_.attempt("The recording was stopped",
                          [&] { recorder().add_frame(viewport_, frame); }))
      recorder().stop();
  });
  captures_.capture_pending();
}

void Workspace::draw_worlds() {
  Renderer::clear_window(ui::color::window);
  if (explorer_.shown()) explorer_.draw_worlds();
  if (shows_world()) viewport_.draw();
}

void Workspace::show_world() {
  gallery_shown_ = help_shown_ = exports_.shown = false;
  files_.hide();
  explorer_.evolution().stop();
  tour_.end();
}

void Workspace::open_file(const Path& path) {
  show_world();
  if (is_stamp_file(path)) return creatures_.take_stamp_from(path);
  if (has_sound_ending(path)) {
    show_lanes(true);
    return sound_.open_file(session_, path);
  }
  if (std::ranges::count(picture_endings(), ending_of(path)) > 0)
    return open_picture(session_, path);
  if (ending_of(path) != rule::file_ending) return session_.open_file(path);
  session_.open_file(path, [this, path] {
    show_rule();
    rule_panel_.mend(path);
  });
}

void Workspace::show_rule() {
  show_world();
  panels_shown_ = true;
  settings_.set("rule_editor", true);
}

void Workspace::save_rule() {
  if (const std::optional<Path> file = rule_panel_.file()) return rule_panel_.save_to(*file);
  ask_for_file(FileDialog::Purpose::save_rule);
}

void Workspace::perform_while_typing(Action action) {
  if (action == Action::search && !search_.shown()) return show_search();
  ui::CodeField* const field =
      rule_panel_.has_keyboard() ? &rule_panel_.field() : side_panel_.focused_code();
  if (field == nullptr) return;
  switch (action) {
    case Action::undo: return field->undo();
    case Action::redo: return field->redo();
    case Action::save: return perform(rule_panel_.has_keyboard() ? Action::save_rule : action);
    case Action::open:
    case Action::new_rule:
    case Action::screenshot:
    case Action::record:
    case Action::help: return perform(action);
    default: return;
  }
}

void Workspace::ask_for_file(FileDialog::Purpose purpose) {
  show_world();
  if (purpose == FileDialog::Purpose::open) {
    std::vector<std::string> endings = readable_endings();
    std::ranges::copy(picture_endings(), std::back_inserter(endings));
    return files_.show(purpose, endings, "");
  }
  // The title is short and on one line. A slash must not send the file to another folder, and
  // Windows allows none of the other characters in a name.
  std::string name = title_of(session_.scene());
  std::ranges::replace_if(
      name,
      [](char letter) {
        return std::string_view(R"(/\<>:"|?*)").find(letter) != std::string_view::npos;
      },
      '-');
  if (purpose == FileDialog::Purpose::save_rule)
    return files_.show(purpose, {rule::file_ending}, name);
  files_.show(purpose, scene_endings(session_.model()), name);
}

/// The keys whose meaning depends on what is shown.
void Workspace::navigate(Action action) {
  const int way = action == Action::back ? -1 : 1;
  if (action == Action::accept) {
    if (explorer_.shown()) explorer_.open_choice();
  } else if (action == Action::leave) {
    if (session_.status().seeking) session_.player().cancel_seek();
    remote_.set_learning(false);
    if (!help_shown_) show_world();
  } else if (explorer_.shown()) {
    explorer_.evolution().move_by(way);
  } else if (tour_.running()) {
    tour_.skip(way, catalog_);
  } else {
    timeline_.jump(session_, way);
  }
}

void Workspace::perform(Action action) {
  if (shows_world() && !help_shown_ && !tour_.running() && creatures_.perform(action)) return;
  const bool was_exploring = explorer_.shown();
  switch (action) {
    case Action::back:
    case Action::forward:
    case Action::accept:
    case Action::leave: return navigate(action);
    case Action::open: return ask_for_file(FileDialog::Purpose::open);
    case Action::new_rule: show_rule(); return rule_panel_.start_new_rule();
    case Action::help: help_shown_ = !help_shown_; return;
    case Action::search: return show_search();
    case Action::surprise: return explorer_.evolution().surprise();
    case Action::tour: return tour_.running() ? tour_.end() : start_tour(Gallery());
    case Action::explore:
      show_world();
      if (!was_exploring) explorer_.evolution().start();
      return;
    case Action::gallery:
      show_world();
      gallery_shown_ = true;
      catalog_.refresh();
      return gallery_.show();
    default: break;
  }
  if (!shows_world()) return;
  switch (action) {
    case Action::play_pause: return session_.player().set_playing(!session_.player().playing());
    case Action::step: return session_.player().step_once();
    case Action::restart: return session_.restart(false);
    case Action::reseed: return session_.restart(true);
    case Action::undo: return session_.undo();
    case Action::redo: return session_.redo();
    case Action::save: return ask_for_file(FileDialog::Purpose::save);
    case Action::save_rule: return save_rule();
    case Action::toggle_rule:
      if (rule_panel_.has_rule()) settings_.toggle("rule_editor");
      return;
    case Action::screenshot: return captures_.take_screenshot();
    case Action::record: return captures_.toggle_recording();
    case Action::export_media:
      show_world();
      exports_.shown = true;
      return;
    case Action::fit: return viewport_.fit();
    case Action::look: return toggle_look();
    case Action::shuffle_look: return shuffle_look(session_);
    case Action::palette_from_picture:
      return files_.show(FileDialog::Purpose::palette, picture_endings(), "");
    case Action::shape_from_picture:
      return files_.show(FileDialog::Purpose::shape, picture_endings(), "");
    case Action::plots: return settings_.toggle("plots");
    case Action::lanes: return show_lanes(!lanes_shown_);
    case Action::key_camera: show_lanes(true); return key_camera(session_, viewport_);
    case Action::delete_key:
      if (lanes_shown_) lanes_.delete_selected_key();
      return;
    case Action::open_sound: return files_.show(FileDialog::Purpose::sound, sound_endings(), "");
    case Action::toggle_panel: return toggle_side_panel();
    case Action::hide_panels:
      panels_shown_ = !panels_shown_ || tour_.running();
      tour_.end();
      if (!panels_shown_)
        session_.notices().add(Notices::Tone::done, "Press H to bring the panels back");
      return;
    default: return;
  }
}

bool Workspace::shows_side_panel() const {
  return SidePanel::is_window_too_narrow(ImGui::GetIO().DisplaySize.x)
             ? small_window_shows_panel_
             : settings_["side_panel"].flag();
}

void Workspace::toggle_look() {
  side_panel_.shows_look = !side_panel_.shows_look || !shows_side_panel() || !panels_shown_;
  show_side_panel();
}

void Workspace::take_palette_from(const Path& picture) {
  session_.attempt("Could not take the colors", [&] {
    session_.set({{palette_key, palette_from_picture(picture)}});
  });
}

void Workspace::toggle_side_panel() {
  if (SidePanel::is_window_too_narrow(ImGui::GetIO().DisplaySize.x)) {
    small_window_shows_panel_ = !small_window_shows_panel_;
  } else {
    settings_.toggle("side_panel");
  }
}

void Workspace::choose_tool(std::size_t index) {
  if (index < Viewport::tools_of(session_.model()).size()) viewport_.tool = index;
}

void Workspace::finish() {
  rule_panel_.finish();
  if (autosave_) autosave_->finish(viewport_);
}

}  // namespace motes
