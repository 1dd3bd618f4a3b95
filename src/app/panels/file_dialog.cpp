#include "app/panels/file_dialog.hpp"

#include <algorithm>

#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

using namespace ui;
namespace fs = std::filesystem;

bool reads_file(FileDialog::Purpose purpose) {
  return purpose != FileDialog::Purpose::save && purpose != FileDialog::Purpose::save_rule;
}

}  // namespace

void FileDialog::show(Purpose purpose, std::vector<std::string> endings, std::string name) {
  // Scenes are not kept where pictures and music are.
  if (purpose != purpose_ && std::max(purpose, purpose_) >= Purpose::palette) folder_.clear();
  purpose_ = purpose;
  endings_ = std::move(endings);
  name_ = std::move(name);
  shown_ = focus_name_ = true;
  unconfirmed_.reset();
  if (purpose == Purpose::palette || (purpose == Purpose::shape && folder_.empty()))
    folder_ = pictures_folder();
  if (purpose == Purpose::sound && folder_.empty()) folder_ = home_folder();
  enter(folder_.empty() ? user_presets_folder() : folder_);
}

void FileDialog::enter(const Path& folder) {
  std::error_code error;
  folder_ = full_path(folder);
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  problem_.clear();
  entries_.clear();
  for (fs::directory_iterator place(folder_, error); place != end(place); place.increment(error)) {
    const fs::directory_entry& entry = *place;
    const std::string name = entry.path().filename().string();
    const bool is_file = !entry.is_directory(error);
    const bool listed =
        std::find(endings_.begin(), endings_.end(), ending_of(entry.path())) != endings_.end();
    if (!name.starts_with('.') && (listed || !is_file)) entries_.push_back({is_file, name});
  }
  std::sort(entries_.begin(), entries_.end());
}

void FileDialog::draw_places() {
  if (ImGui::Button((std::string(icon::up) + "  Up").c_str())) enter(folder_.parent_path());
  const auto place = [&](const char* icon, const std::string& label, const Path& folder) {
    const std::string words = std::string(icon) + "  " + label;
    same_line_if_room(words);
    if (ImGui::Button(words.c_str())) enter(folder);
  };
  place(icon::sliders, "Your presets", user_presets_folder());
  place(icon::home, "Home", home_folder());
  place(icon::folder, "Working folder", ".");
  for (const Path& drive : drives()) place(icon::folder, drive.root_name().string(), drive);
  const ScopedFont small(Font::small);
  paragraph(folder_.string());
}

bool FileDialog::draw_entries() {
  bool chosen = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
  ImGui::BeginChild("entries",
                    {0, std::clamp(ImGui::GetIO().DisplaySize.y - px(280), px(60), px(250))});
  std::optional<Path> entered;
  for (const auto& [is_file, name] : entries_) {
    if (menu_row(std::string(is_file ? icon::file : icon::folder) + "   " + name,
                 is_file && name == name_)) {
      if (is_file) {
        chosen = name_ == name;  // A second click chooses it.
        name_ = name;
      } else {
        entered = folder_ / name;
      }
    }
  }
  if (entries_.empty()) {
    ImGui::SetCursorPos({px(10), px(8)});
    text("Nothing here yet.", color::dim);
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (entered) enter(*entered);
  return chosen;
}

bool FileDialog::has_ending(const Path& path) const {
  return path.has_extension() &&
         std::find(endings_.begin(), endings_.end(), ending_of(path)) != endings_.end();
}

/// The chips for preset and snapshot. They follow a typed ending, and a click changes that ending.
void FileDialog::choose_kind() {
  const Path typed = trimmed(name_);
  const std::string chosen = has_ending(typed) ? ending_of(typed) : endings_.front();
  const auto kind = [&](const char* ending, const char* label) {
    if (!chip(label, chosen == ending)) return;
    std::iter_swap(std::find(endings_.begin(), endings_.end(), ending), endings_.begin());
    if (has_ending(typed)) name_ = Path(typed).replace_extension(ending).string();
  };
  kind(preset_ending, "Preset: the settings");
  const char* const snapshot_label = "Snapshot: this moment and its past";
  same_line_if_room(snapshot_label);
  kind(snapshot_ending, snapshot_label);
}

std::optional<FileDialog::Choice> FileDialog::accept() {
  std::string typed(trimmed(name_));
  // Explorer's "Copy as path" puts it in quotes.
  if (typed.size() > 1 && typed.starts_with('"') && typed.ends_with('"'))
    typed = typed.substr(1, typed.size() - 2);
  focus_name_ = true;
  if (typed.empty()) return std::nullopt;
  Path path = typed.starts_with("~/") ? home_folder() / typed.substr(2) : Path(typed);
  if (!path.has_root_path()) path = folder_ / path;
  std::error_code error;
  if (fs::is_directory(path, error)) {
    enter(path);
    name_.clear();
    return std::nullopt;
  }
  const std::string name = (has_ending(path) ? path.stem() : path.filename()).string();
  if (!has_ending(path) && (!reads_file(purpose_) || !fs::exists(path, error)))
    path += endings_.front();
  const Choice choice{purpose_, path, name};
  if (reads_file(purpose_)) {
    if (fs::exists(path, error)) return choice;
    problem_ = "There is no such file.";
    return std::nullopt;
  }
  try {
    if (path.parent_path() == user_presets_folder()) make_folder(path.parent_path());
    check_writable(path);
  } catch (const InputError& refusal) {
    problem_ = refusal.what();
    return std::nullopt;
  }
  if (!fs::exists(path, error)) return choice;
  unconfirmed_ = choice;
  return std::nullopt;
}

std::optional<FileDialog::Choice> FileDialog::draw_chooser() {
  draw_places();
  bool accepted = draw_entries();
  ImGui::Spacing();
  if (purpose_ == Purpose::save) choose_kind();
  ImGui::AlignTextToFramePadding();
  text("Name", color::soft);
  ImGui::SameLine();
  if (focus_name_) focus_next_field();
  focus_name_ = false;
  accepted |= text_field("##name", name_, ImGui::GetContentRegionAvail().x,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  {
    const ScopedFont small(Font::small);
    const std::string hint =
        purpose_ != Purpose::open
            ? "A name or a whole path. Endings: " + joined(endings_)
            : "A preset, a rule, a snapshot, a picture, a floor plan, or a save of another "
              "particle life program.";
    paragraph(problem_.empty() ? hint : problem_, problem_.empty() ? color::dim : color::caution);
  }
  bool canceled = false;
  accepted |= dialog_buttons(reads_file(purpose_) ? "Open" : "Save", canceled);
  if (canceled) shown_ = false;
  return accepted ? accept() : std::nullopt;
}

std::optional<FileDialog::Choice> FileDialog::draw_question(const Choice& choice) {
  paragraph(choice.path.string() + " is already there. Saving replaces what is in it.",
            color::soft);
  bool canceled = false;
  if (dialog_buttons("Replace", canceled)) return choice;
  if (canceled) unconfirmed_.reset();
  return std::nullopt;
}

std::optional<FileDialog::Choice> FileDialog::draw() {
  if (shown_ && !ImGui::IsPopupOpen("files")) ImGui::OpenPopup("files");
  constexpr std::array titles{"Open a scene",         "Save this scene",
                              "Save this rule",       "Take the colors from a picture",
                              "Start from a picture", "Open a sound"};  // By purpose.
  const char* title =
      unconfirmed_ ? "Replace the file?" : titles.at(static_cast<std::size_t>(purpose_));
  if (!begin_dialog("files", title, px(560))) return std::nullopt;
  std::optional<Choice> choice = unconfirmed_ ? draw_question(*unconfirmed_) : draw_chooser();
  if (choice) shown_ = false;
  if (!shown_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return choice;
}

}  // namespace motes
