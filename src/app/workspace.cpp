#include "app/workspace.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "app/panels/help.hpp"
#include "app/panels/legend.hpp"
#include "io/folders.hpp"
#include "io/png.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

std::vector<std::string> all_scene_endings() {
  std::vector<std::string> endings;
  for (const Model* model : all_models()) {
    for (const std::string& ending : scene_endings(*model)) {
      if (std::find(endings.begin(), endings.end(), ending) == endings.end())
        endings.push_back(ending);
    }
  }
  return endings;
}

}  // namespace

void Workspace::update() {
  using namespace ui;
  const auto frames = session_.poll();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  Rect stage{{0, 0}, window};
  if (panels_shown_) {
    stage.min.y = px(Toolbar::height);
    stage.max.y = std::max(stage.min.y, window.y - px(StatusLine::height));
    if (side_panel_shown_) stage.max.x = std::max(0.0f, window.x - px(SidePanel::width));
  }
  stage_.update(session_, frames, stage);

  if (panels_shown_) {
    draw_legend(session_, stage);
    if (side_panel_shown_)
      side_panel_.draw(session_, {{stage.max.x, stage.min.y}, {window.x, stage.max.y}});
    status_line_.draw(session_, stage_, {{0, stage.max.y}, window});
    if (const auto action =
            toolbar_.draw(session_, stage_, side_panel_shown_, {{0, 0}, {window.x, stage.min.y}}))
      perform(*action);
  }
  draw_help(session_.model(), help_shown_);
  if (const auto choice = files_.draw()) {
    if (choice->purpose == FileDialog::Purpose::open) {
      session_.open_file(choice->path);
    } else {
      session_.save(choice->path, choice->name, stage_.view_params());
    }
  }
  session_.notices().draw(stage);
}

void Workspace::perform(Action action) {
  const Scene& scene = session_.scene();
  if (action == Action::open || action == Action::save) help_shown_ = false;
  switch (action) {
    case Action::play_pause: return session_.player().set_playing(!session_.player().playing());
    case Action::step: return session_.player().step_once();
    case Action::restart: return session_.restart(false);
    case Action::reseed: return session_.restart(true);
    case Action::open: return files_.show(FileDialog::Purpose::open, all_scene_endings(), "");
    case Action::save: {
      // A slash in a scene's name must not send the file to another folder.
      std::string name = scene.name.empty() ? scene.model->info().title : scene.name;
      std::replace(name.begin(), name.end(), '/', '-');
      return files_.show(FileDialog::Purpose::save, scene_endings(*scene.model), name);
    }
    case Action::screenshot: return take_screenshot();
    case Action::fit: return stage_.fit();
    case Action::toggle_panel: side_panel_shown_ = !side_panel_shown_; return;
    case Action::help: help_shown_ = !help_shown_; return;
    case Action::hide_panels:
      panels_shown_ = !panels_shown_;
      if (!panels_shown_)
        session_.notices().add(Notices::Tone::done, "Press H to bring the panels back");
      return;
    default: return;
  }
}

void Workspace::choose_tool(std::size_t index) {
  if (index < Stage::tools_of(session_.model()).size()) stage_.tool = index;
}

void Workspace::take_screenshot() {
  session_.attempt("Could not save the screenshot", [&] {
    const Scene& scene = session_.scene();
    const std::string stem =
        fmt::format("{}-{:%Y%m%d-%H%M%S}",
                    file_stem_for(scene.name.empty() ? scene.model->info().name : scene.name),
                    fmt::localtime(std::time(nullptr)));
    make_folder(output_folder_);
    const Path path = unused_path(output_folder_, stem, ".png");
    write_png(path, stage_.capture());
    session_.notices().add(Notices::Tone::done, "Screenshot saved",
                           std::filesystem::absolute(path).string());
  });
}

}  // namespace motes
