#include "app/workspace.hpp"

#include <algorithm>

#include "app/panels/help.hpp"
#include "app/panels/legend.hpp"
#include "app/panels/progress_card.hpp"
#include "app/wording.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

/// Turns of the wheel that are closer together than this are one gesture.
constexpr double wheel_pause = 0.6;

}  // namespace

HistoryLimits history_limits(const Settings& settings) {
  return {.bytes = static_cast<std::size_t>(settings["timeline_memory"].number()) << 20U};
}

Workspace::Workspace(Session& session, Settings& settings, const GlContext& spare_context,
                     const Options& options)
    : session_(session),
      settings_(settings),
      darkroom_(spare_context),
      captures_(session, stage_, darkroom_, settings, options.output_folder),
      library_(session, darkroom_),
      explorer_(session),
      timeline_memory_(settings["timeline_memory"]) {
  if (options.attended) autosave_.emplace(session, options.offers_last_scene);
  if (!settings.problem.empty())
    session.notices().add(Notices::Tone::problem,
                          "Your settings could not be read, and were set aside", settings.problem);
}

bool Workspace::ticking() const {
  return typing() || !session_.notices().empty() || !darkroom_.idle() || tour_.running() ||
         (autosave_ && autosave_->pending());
}

void Workspace::poll() {
  session_.poll();
  darkroom_.update();
  captures_.update();
  library_.update();
  explorer_.breeder().poll();
  plots_.update(session_);
  timeline_.update(session_);
  if (autosave_) autosave_->update(stage_);
  // Not while its slider is dragged, since what a small value drops is gone.
  if (!ImGui::IsAnyItemActive() &&
      std::exchange(timeline_memory_, settings_["timeline_memory"]) != settings_["timeline_memory"])
    session_.player().post(
        [bytes = history_limits(settings_).bytes](History& history) { history.set_budget(bytes); });
}

void Workspace::mind_gestures() {
  const bool wheeling = ImGui::GetTime() < wheel_time_ + wheel_pause;
  if (ImGui::IsMouseClicked(0) || !(ImGui::IsAnyItemActive() || wheeling)) session_.begin_gesture();
  if (ImGui::GetIO().MouseWheel != 0) wheel_time_ = ImGui::GetTime();
}

void Workspace::update() {
  poll();
  mind_gestures();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ui::Rect stage{{0, 0}, window};
  stage_.take(session_);
  if (gallery_shown_) {
    update_gallery(stage);
  } else if (explorer_.shown()) {
    explorer_.update(stage);
  } else {
    stage = lay_out_world(window);
  }
  if (!shows_world()) session_.notices().withdraw_offers();
  update_dialogs();
  draw_progress(darkroom_, stage);
  session_.notices().draw(stage);
  session_.player().set_requests(
      {.every_frame = recorder().recording(),
       .measures = settings_["plots"].flag(),
       .wait = !shows_world() || files_.shown() || exports_.shown || recorder().backed_up()});
}

ui::Rect Workspace::lay_out_world(ImVec2 window) {
  using namespace ui;
  Rect stage{{0, 0}, window};
  if (!panels_shown_ || tour_.running()) {
    stage_.update(session_, stage);
    if (tour_.running()) tour_.update(session_, library_, stage);
    return stage;
  }
  const bool plotted = settings_["plots"].flag();
  const bool side_panel_shown = SidePanel::crowds_world(window.x) ? small_window_shows_panel_
                                                                  : settings_["side_panel"].flag();
  const auto take_bottom = [&](float height) {
    const float bottom =
        std::exchange(stage.max.y, std::max(stage.min.y, stage.max.y - px(height)));
    return Rect{{0, stage.max.y}, {stage.max.x, bottom}};
  };
  stage.min.y = px(Toolbar::height);
  const Rect status = take_bottom(StatusLine::height);
  const Rect strip = take_bottom(TimelineStrip::height);
  const SidePanel::Split parts = SidePanel::split(stage);
  if (side_panel_shown) stage = parts.world;
  const Rect plots = take_bottom(plotted ? Plots::height : 0);

  stage_.update(session_, stage);
  draw_legend(session_, stage);
  if (autosave_ && settings_["hints"].flag() && draw_hints(stage)) settings_.set("hints", false);
  if (side_panel_shown) side_panel_.draw(session_, settings_, parts.panel);
  side_panel_.draw_windows(session_);
  if (plotted) plots_.draw(session_, plots);
  status_line_.draw(session_, stage_, status);
  if (const auto action = timeline_.draw(session_, recorder(), plotted, strip)) perform(*action);
  if (const auto action = toolbar_.draw(session_, stage_, library_, side_panel_shown,
                                        {{0, 0}, {window.x, stage.min.y}}))
    perform(*action);
  return advice_.draw(session_, stage);
}

void Workspace::update_gallery(ui::Rect place) {
  const Gallery::Outcome outcome =
      gallery_.draw(library_, autosave_ ? &*autosave_ : nullptr, place);
  if (outcome == Gallery::Outcome::tours) start_tour(gallery_);
  if (outcome == Gallery::Outcome::closes) gallery_shown_ = false;
}

void Workspace::start_tour(const Gallery& selection) {
  std::vector<Library::Item> stops;
  for (const Library::Item* item : selection.matches(library_)) stops.push_back(*item);
  if (stops.empty()) return;
  show_world();
  tour_.start(std::move(stops), library_);
  session_.player().set_playing(true);
}

void Workspace::update_dialogs() {
  draw_help(session_.model(), help_shown_);
  exports_.draw(session_, settings_, captures_, timeline_);
  const auto choice = files_.draw();
  if (!choice) return;
  if (choice->purpose == FileDialog::Purpose::open) return open_file(choice->path);
  session_.save(choice->path, choice->name, stage_.view_params(),
                [this, path = choice->path, image = stage_.capture(Library::thumbnail_size)] {
                  library_.keep_thumbnail(path, image);
                });
}

void Workspace::draw_worlds() {
  stage_.feed_renderer([&](const Frame& frame) {
    if (!session_.attempt("The recording was stopped", [&] { recorder().take(stage_, frame); }))
      recorder().stop();
  });
  captures_.develop();
  Renderer::clear_window(ui::color::window);
  if (explorer_.shown()) explorer_.draw_worlds();
  if (shows_world()) stage_.draw();
}

void Workspace::show_world() {
  gallery_shown_ = help_shown_ = exports_.shown = false;
  files_.hide();
  explorer_.breeder().stop();
  tour_.end();
}

void Workspace::open_file(const Path& path) {
  show_world();
  session_.open_file(path);
}

void Workspace::ask_for_file(FileDialog::Purpose purpose) {
  show_world();
  if (purpose == FileDialog::Purpose::open) return files_.show(purpose, readable_endings(), "");
  // The title is short and on one line. A slash must not send the file to another folder.
  std::string name = title_of(session_.scene());
  std::replace(name.begin(), name.end(), '/', '-');
  files_.show(purpose, scene_endings(session_.model()), name);
}

/// The keys whose meaning depends on what is shown.
void Workspace::navigate(Action action) {
  const int way = action == Action::back ? -1 : 1;
  if (action == Action::accept) {
    if (explorer_.shown()) explorer_.open_choice();
  } else if (action == Action::leave) {
    if (session_.status().seeking) session_.player().give_up();
    if (!help_shown_) show_world();
  } else if (explorer_.shown()) {
    explorer_.breeder().turn(way);
  } else if (tour_.running()) {
    tour_.skip(way, library_);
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
    case Action::help: help_shown_ = !help_shown_; return;
    case Action::surprise: return explorer_.breeder().surprise();
    case Action::tour: return tour_.running() ? tour_.end() : start_tour(Gallery());
    case Action::explore:
      show_world();
      if (!was_exploring) explorer_.breeder().start();
      return;
    case Action::gallery:
      show_world();
      gallery_shown_ = true;
      library_.refresh();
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
    case Action::screenshot: return captures_.take_screenshot();
    case Action::record: return captures_.toggle_recording();
    case Action::export_media:
      show_world();
      exports_.shown = true;
      return;
    case Action::fit: return stage_.fit();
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
  if (SidePanel::crowds_world(ImGui::GetIO().DisplaySize.x)) {
    small_window_shows_panel_ = !small_window_shows_panel_;
  } else {
    settings_.toggle("side_panel");
  }
}

void Workspace::choose_tool(std::size_t index) {
  if (index < Stage::tools_of(session_.model()).size()) stage_.tool = index;
}

void Workspace::finish() {
  if (autosave_) autosave_->finish(stage_);
}

}  // namespace motes
