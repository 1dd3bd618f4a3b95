#include "app/workspace.hpp"

#include <algorithm>

#include "app/panels/help.hpp"
#include "app/panels/legend.hpp"
#include "app/panels/progress_card.hpp"
#include "app/session/wording.hpp"
#include "io/scenes.hpp"
#include "models/rule/rule.hpp"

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
      captures_(session, viewport_, render_queue_, settings, options.output_folder),
      catalog_(session, render_queue_),
      rule_panel_(session, options.interactive),
      explorer_(session),
      timeline_memory_(settings["timeline_memory"]) {
  if (options.interactive) autosave_.emplace(session, options.offers_last_scene);
  if (!settings.problem.empty())
    session.notices().add(Notices::Tone::problem,
                          "Your settings could not be read, and were set aside", settings.problem);
}

bool Workspace::needs_periodic_frames() const {
  return typing() || rule_panel_.is_waiting() || side_panel_.is_waiting() ||
         !session_.notices().empty() || !render_queue_.idle() || tour_.running() ||
         (autosave_ && autosave_->pending());
}

void Workspace::poll() {
  session_.poll();
  render_queue_.update();
  captures_.update();
  catalog_.update();
  explorer_.evolution().poll();
  plots_.update(session_);
  timeline_.update(session_);
  side_panel_.update(session_);
  if (rule_panel_.update()) settings_.set("rule_editor", true);
  if (autosave_) autosave_->update(viewport_);
  // The budget waits until its slider is released, since a small one drops history for good.
  if (!ImGui::IsAnyItemActive() && timeline_memory_ != settings_["timeline_memory"]) {
    timeline_memory_ = settings_["timeline_memory"];
    session_.player().post(
        [bytes = history_limits(settings_).bytes](History& history) { history.set_budget(bytes); });
  }
}

/// One drag, or one run of turns of the wheel, is one undo step.
void Workspace::track_gestures() {
  const bool wheeling = ImGui::GetTime() < wheel_time_ + wheel_pause;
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
  draw_progress(render_queue_, viewport);
  session_.notices().draw(viewport);
  session_.player().set_requests(
      {.every_frame = recorder().recording(),
       .measures = settings_["plots"].flag(),
       .wait = !shows_world() || files_.shown() || exports_.shown || recorder().backed_up(),
       .idle_brush = viewport_.hover()});
}

ui::Rect Workspace::lay_out_world(ImVec2 window) {
  using namespace ui;
  Rect viewport{{0, 0}, window};
  if (!panels_shown_ || tour_.running()) {
    viewport_.update(session_, viewport);
    if (tour_.running()) tour_.update(session_, catalog_, viewport);
    return viewport;
  }
  const bool plotted = settings_["plots"].flag();
  const bool side_panel_shown = SidePanel::is_window_too_narrow(window.x)
                                    ? small_window_shows_panel_
                                    : settings_["side_panel"].flag();
  const auto take_bottom = [&](float height) {
    const float bottom = viewport.max.y;
    viewport.max.y = std::max(viewport.min.y, bottom - px(height));
    return Rect{{viewport.min.x, viewport.max.y}, {viewport.max.x, bottom}};
  };
  viewport.min.y = px(Toolbar::height);
  const Rect status = take_bottom(StatusLine::height);
  const Rect strip = take_bottom(TimelineStrip::height);
  const SidePanel::Split parts = SidePanel::split(viewport);
  if (side_panel_shown) viewport = parts.world;
  const bool rule_shown = rule_panel_.has_rule() && settings_["rule_editor"].flag();
  if (rule_shown) {
    if (const auto action = rule_panel_.draw(viewport, settings_)) perform(*action);
  }
  const Rect plots = take_bottom(plotted ? Plots::height : 0);

  viewport_.update(session_, viewport);
  draw_legend(session_, viewport);
  if (autosave_ && settings_["hints"].flag() && draw_hints(viewport)) settings_.set("hints", false);
  if (side_panel_shown) side_panel_.draw(session_, settings_, parts.panel);
  side_panel_.draw_windows(session_);
  if (plotted) plots_.draw(session_, plots);
  status_line_.draw(session_, viewport_, status);
  if (const auto action = timeline_.draw(session_, recorder(), plotted, strip)) perform(*action);
  if (const auto action =
          toolbar_.draw(session_, viewport_, catalog_, side_panel_shown,
                        rule_panel_.has_rule() ? std::optional(rule_shown) : std::nullopt,
                        {{0, 0}, {window.x, viewport.min.y}}))
    perform(*action);
  return advice_.draw(session_, viewport,
                      rule_shown ? rule_panel_.warnings() : std::span<const rule::Diagnostic>());
}

void Workspace::update_gallery(ui::Rect place) {
  const Gallery::Outcome outcome =
      gallery_.draw(catalog_, autosave_ ? &*autosave_ : nullptr, place);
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
  exports_.draw(session_, settings_, captures_, timeline_);
  const auto choice = files_.draw();
  if (!choice) return;
  if (choice->purpose == FileDialog::Purpose::open) return open_file(choice->path);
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
  if (purpose == FileDialog::Purpose::open) return files_.show(purpose, readable_endings(), "");
  // The title is short and on one line. A slash must not send the file to another folder.
  std::string name = title_of(session_.scene());
  std::replace(name.begin(), name.end(), '/', '-');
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
  const bool was_exploring = explorer_.shown();
  switch (action) {
    case Action::back:
    case Action::forward:
    case Action::accept:
    case Action::leave: return navigate(action);
    case Action::open: return ask_for_file(FileDialog::Purpose::open);
    case Action::new_rule: show_rule(); return rule_panel_.start_new_rule();
    case Action::help: help_shown_ = !help_shown_; return;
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
    case Action::plots: return settings_.toggle("plots");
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
