// The side of Workspace that says what the search finds, and what choosing it does.
#include "app/session/wording.hpp"
#include "app/workspace.hpp"
#include "core/text.hpp"
#include "io/scenes.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

/// A parameter is also found by the labels of its fields, and by its choices.
std::string keywords_of(const Param& param) {
  std::string words = param.key + " " + joined(param.choices, " ");
  for (const Param& part : param.parts) words += " " + part.label + " " + keywords_of(part);
  return words;
}

SearchEntry entry_for(const Param& param, const std::string& place, std::function<void()> choose) {
  return {param.label.empty() ? param.key : param.label, place, keywords_of(param), param.help,
          std::move(choose)};
}

}  // namespace

void Workspace::list_actions(std::vector<SearchEntry>& entries) {
  const auto ask_for = [this](Action action) {
    return [this, action] { searched_action_ = action; };
  };
  for (const ActionInfo& info : action_infos) {
    const bool needs_rule = info.action == Action::save_rule || info.action == Action::toggle_rule;
    if (info.action == Action::search || (needs_rule && !rule_panel_.has_rule())) continue;
    entries.push_back({info.title, info.keys, info.keywords, "", ask_for(info.action)});
  }
  entries.push_back(
      {"Open a sound file", "", "music audio song wav mp3", "", ask_for(Action::open_sound)});
  entries.push_back({"Take the colors from a picture", "", "palette photo image", "",
                     ask_for(Action::palette_from_picture)});
  entries.push_back({"Start from a picture", "", "shape logo photo image mask floor plan", "",
                     ask_for(Action::shape_from_picture)});

  const std::vector<Tool> tools = Viewport::tools_of(session_.model());
  for (std::size_t i = 0; i < tools.size(); ++i) {
    entries.push_back({tools[i].label, "Tool " + std::to_string(i + 1), "brush mouse",
                       tools[i].help, [this, i] { choose_tool(i); }});
  }
}

/// These are buttons within a panel, so choosing one shows that panel.
void Workspace::list_controls(std::vector<SearchEntry>& entries) {
  const auto in_lanes = [&](const char* title, const char* keywords) {
    entries.push_back({title, "Animate", keywords, "", [this] { show_lanes(true); }});
  };
  in_lanes("Morph to another preset", "glide blend transition");
  in_lanes("Listen to a microphone", "sound music audio line input");
  in_lanes("Smooth or replace the camera of the take", "pan zoom orbit path");
  entries.push_back({"Listen for OSC", "Port 9000", "remote network controller",
                     "Lets programs on this computer play Motes, until you close it.",
                     [this] { remote_.listen_for_osc({.port = 9000}, session_.notices()); }});
  entries.push_back({"Unattended show", "", "playlist exhibition kiosk screensaver",
                     "Plays the gallery here as a tour. For a show that fills the screen and "
                     "fades between scenes, start Motes with the option --show.",
                     [this] { perform(Action::tour); }});
  entries.push_back({"MIDI learn", "Animate", "knob controller mapping",
                     "Click a slider, and turn a knob.", [this] {
                       show_lanes(true);
                       remote_.set_learning(true);
                     }});

  const std::vector<Tool> tools = Viewport::tools_of(session_.model());
  if (std::ranges::count(tools, Viewport::select_key, &Tool::key) > 0) {
    const auto with_select = [&](const char* title, const char* keywords, const char* help) {
      entries.push_back({title, "Select", keywords, help, [this] {
                           panels_shown_ = true;
                           viewport_.choose_tool(session_.model(), Viewport::select_key);
                         }});
    };
    with_select("Stamps", "place creature", "Click Stamps at the top of the world to place one.");
    with_select("Save a stamp", "keep creature", "Click a creature, and then Save stamp.");
    with_select("Move, rotate, throw, recolor or delete a creature", "keep only this box lasso",
                "Click a creature, and its controls appear.");
  }

  const auto in_laboratory = [&](const char* title, const char* keywords, Laboratory::Page page) {
    entries.push_back({title, "Plots and experiments", keywords, "", [this, page] {
                         panels_shown_ = true;
                         settings_.set("plots", true);
                         laboratory_.show(page);
                       }});
  };
  in_laboratory("Plot the measures over time", "graph chart ghost csv svg", Laboratory::Page::time);
  in_laboratory("Histograms and distributions", "speed cluster size radial rdf msd displacement",
                Laboratory::Page::distribution);
  in_laboratory("Run an experiment", "sweep error bars curve figure", Laboratory::Page::experiment);

  entries.push_back({"Notes and pinned sliders", "Scene", "lesson teacher info", "", [this] {
                       show_side_panel();
                       side_panel_.show_notes();
                     }});
  if (session_.params().has("world_width")) {
    entries.push_back({"Reshape the world to the frame", "Look", "aspect", "",
                       [this] { reveal_parameter("view.frame"); }});
  }
}

void Workspace::list_parameters(std::vector<SearchEntry>& entries) {
  const auto add_row = [&](const Param& param, const std::string& group) {
    entries.push_back(entry_for(param, group.empty() ? "Setting" : group,
                                [this, key = param.key] { reveal_parameter(key); }));
  };
  for (const Param& param : session_.params().table()) {
    // A rule's own text has its editor, which is among the actions.
    if (!param.is_code || !param.group.empty()) add_row(param, param.group);
  }
  for (const Param& param : SidePanel::engine_params(session_)) add_row(param, "Engine");
  for (const Param& param : settings_.params().table()) {
    if (param.group == "Engine") {
      add_row(param, param.group);
    } else if (!param.group.empty()) {
      entries.push_back(
          entry_for(param, "Export: " + param.group, [this] { perform(Action::export_media); }));
    }
  }
}

void Workspace::list_scenes(std::vector<SearchEntry>& entries) {
  for (const NamedLook& look : side_panel_.looks()) {
    entries.push_back({look.name, "Named look", "colors style", "",
                       [this, look] { apply_look(session_, look); }});
  }
  for (const Model* model : all_models()) {
    entries.push_back({model->info().title, "Model", model->info().name, model->info().summary,
                       [this, model] { session_.open(showcase_of(*model)); }});
  }
  for (const Catalog::Item& item : catalog_.items()) {
    entries.push_back({title_of(item.scene), item.path.empty() ? item.key : "Your scene",
                       "preset scene " + joined(item.scene.tags, " "), item.scene.description,
                       [this, item] { catalog_.open(item); }});
  }
}

void Workspace::show_search() {
  show_world();
  std::vector<SearchEntry> entries;
  list_actions(entries);
  list_controls(entries);
  list_parameters(entries);
  list_scenes(entries);
  search_.show(std::move(entries));
}

void Workspace::show_side_panel() {
  panels_shown_ = true;
  if (!shows_side_panel()) toggle_side_panel();
}

void Workspace::reveal_parameter(const std::string& key) {
  show_side_panel();
  side_panel_.reveal(session_, key);
}

}  // namespace motes
