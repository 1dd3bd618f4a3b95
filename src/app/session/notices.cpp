#include "app/session/notices.hpp"

#include <algorithm>

#include "app/ui/icons.hpp"

namespace motes {

void Notices::add(Tone tone, std::string title, std::string detail) {
  remove(title);
  const std::chrono::seconds stay(tone >= Tone::note ? 14 : 6);
  push({tone, std::move(title), std::move(detail), std::chrono::steady_clock::now() + stay});
}

void Notices::offer(std::string title, std::string detail, std::string button,
                    std::function<void()> action, Tone tone) {
  std::erase_if(notices_, [&](const Notice& notice) {
    return notice.title == title && notice.detail == detail;
  });
  push({tone, std::move(title), std::move(detail),
        std::chrono::steady_clock::now() + std::chrono::seconds(26), std::move(button),
        std::move(action)});
}

void Notices::push(Notice notice) {
  constexpr std::size_t max_shown = 4;
  if (notices_.size() == max_shown) notices_.erase(notices_.begin());
  notices_.push_back(std::move(notice));
}

void Notices::remove(const std::string& title) {
  std::erase_if(notices_, [&](const Notice& notice) { return notice.title == title; });
}

void Notices::withdraw_offers() {
  std::erase_if(notices_, [](const Notice& notice) { return notice.action != nullptr; });
}

std::vector<std::string> Notices::unseen_problems() const {
  std::vector<std::string> lines;
  for (const Notice& notice : notices_) {
    if (notice.tone == Tone::problem && !notice.seen)
      lines.push_back(notice.title + ": " + notice.detail);
  }
  return lines;
}

void Notices::draw(ui::Rect viewport) {
  using namespace ui;
  std::erase_if(notices_, [](const Notice& notice) {
    return notice.until < std::chrono::steady_clock::now();
  });
  float bottom = viewport.max.y - px(16);
  std::function<void()> chosen;
  for (std::size_t i = notices_.size(); i-- > 0;) {
    Notice& notice = notices_[i];
    notice.seen = true;
    ImGui::SetNextWindowPos({(viewport.min.x + viewport.max.x) / 2, bottom}, ImGuiCond_Always,
                            {0.5f, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::field);
    ImGui::Begin(("notice" + std::to_string(i)).c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    // A problem shows over a dialog, but nothing may cover a menu.
    if (GImGui->OpenPopupStack.empty() ||
        (notice.tone == Tone::problem && ImGui::GetTopMostPopupModal() != nullptr))
      ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    if (notice.tone == Tone::problem) {
      text(icon::warning, color::caution);
    } else if (notice.tone == Tone::note) {
      text(icon::info, color::stroke);
    } else {
      text(notice.tone == Tone::done ? icon::check : icon::clock, color::good);
    }
    ImGui::SameLine(0, px(10));
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(std::min(px(600), viewport.size().x - px(notice.action ? 130 : 40)));
    text(shortened(notice.title, 200));
    if (!notice.detail.empty()) text(notice.detail, color::soft);
    ImGui::PopTextWrapPos();
    ImGui::EndGroup();
    if (notice.action) {
      ImGui::SameLine(0, px(18));
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(6));
      if (primary_button(notice.button.c_str(), 0)) chosen = notice.action;
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(0)) notice.until = {};
    bottom -= ImGui::GetWindowHeight() + px(8);
    ImGui::End();
    ImGui::PopStyleColor();
  }
  if (chosen) chosen();
}

}  // namespace motes
