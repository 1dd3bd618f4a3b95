#include "app/lab/laboratory.hpp"

#include <algorithm>

#include "app/ui/icons.hpp"
#include "io/folders.hpp"
#include "lab/svg.hpp"

namespace motes {
namespace {

using namespace ui;

struct PageInfo {
  const char* title;
  const char* file_name;
};

/// In the order of `Laboratory::Page`.
constexpr std::array<PageInfo, 3> page_infos{
    {{"Over time", "measures"}, {"Distributions", "distribution"}, {"Experiment", "experiment"}}};
constexpr float laboratory_height = 248;
/// In a narrower place, the page's controls get a row of their own.
constexpr float one_row_header_width = 900;
constexpr float header_row_height = 33;
constexpr float export_buttons_width = 210;
constexpr float max_share_of_room = 0.62f;

}  // namespace

Laboratory::Laboratory(Session& session, const Path& folder)
    : session_(session),
      folder_(full_path(folder)),
      time_(session),
      distribution_(session),
      experiment_(session, folder_) {}

void Laboratory::update() {
  for (LabPage* each : pages_) each->update(was_drawn_ && each == &page());
  was_drawn_ = false;
}

bool Laboratory::is_waiting() const { return std::ranges::any_of(pages_, &LabPage::is_waiting); }

void Laboratory::export_as(const std::string& ending) {
  session_.attempt("The figure could not be saved", [&] {
    const std::vector<Figure> figures = page().shown_figures();
    const std::string name =
        figures.front().title + " " + page_infos.at(static_cast<std::size_t>(page_)).file_name;
    make_folder(folder_);
    const Path path = unused_path(folder_, file_stem_for(name), ending);
    write_file(path, ending == ".svg" ? figures_svg(figures) : page().csv());
    session_.notices().add(Notices::Tone::done, "Saved", path.string());
  });
}

/// They go to the right end of the row.
void Laboratory::draw_export_buttons() {
  const float right = ImGui::GetWindowContentRegionMax().x;
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right - px(export_buttons_width)));
  ImGui::BeginDisabled(!page().has_data() && !page().has_ghost());
  if (icon_button(icon::clock, page().has_ghost(), 28, "Ghost")) page().toggle_ghost();
  tooltip("Ghost",
          "Keeps this result in gray, to compare the next one with. Click again to drop it.");
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!page().has_data());
  ImGui::SameLine();
  if (ImGui::Button("CSV")) export_as(".csv");
  tooltip("Save the numbers as CSV", "", folder_.string());
  ImGui::SameLine();
  if (ImGui::Button("SVG")) export_as(".svg");
  tooltip("Save the figure as SVG", "", folder_.string());
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (icon_button(icon::enlarge, enlarged_, 28)) enlarged_ = !enlarged_;
  tooltip("Larger plots");
}

void Laboratory::draw_header(bool in_one_row) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), (px(28) - ImGui::GetFontSize()) / 2});
  for (const Page each : {Page::time, Page::distribution, Page::experiment}) {
    if (chip(page_infos.at(static_cast<std::size_t>(each)).title, each == page_)) page_ = each;
    ImGui::SameLine();
  }
  if (in_one_row) {
    ImGui::SameLine(0, px(16));
    page().draw_controls();
    draw_export_buttons();
  } else {
    draw_export_buttons();
    page().draw_controls();
    ImGui::Dummy({0, 0});
  }
  ImGui::PopStyleVar();
}

void Laboratory::draw(Rect& room) {
  was_drawn_ = true;
  const bool in_one_row = room.size().x >= px(one_row_header_width);
  const float wanted = px(laboratory_height + (in_one_row ? 0 : header_row_height));
  const float most = std::round(max_share_of_room * room.size().y);
  const Rect place{{room.min.x, room.max.y - (enlarged_ ? most : std::min(most, wanted))},
                   room.max};
  room.max.y = place.min.y;

  begin_bar("laboratory", place, {px(10), px(6)}, ImGuiWindowFlags_NoScrollbar);
  draw_header(in_one_row);
  const ImVec2 rest = ImGui::GetContentRegionAvail();
  page().draw({std::max(px(40), rest.x), std::max(px(40), rest.y)});
  ImGui::End();
}

}  // namespace motes
