#include "app/ui/code_field.hpp"

#include <algorithm>
#include <utility>

namespace motes::ui {
namespace {

/// Keystrokes that are closer together than this many seconds are undone as one.
constexpr double undo_pause = 0.7;
constexpr std::size_t max_undo_versions = 200;
constexpr std::size_t columns_per_tab = 4;
/// The scrolling window learns of a longer text only in the next frame.
constexpr int frames_until_scrolled = 2;

float advance_of(std::string_view words) {
  return ImGui::GetFont()
      ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, words.data(), words.data() + words.size())
      .x;
}

float height_of_lines(std::size_t count) {
  return ImGui::GetFontSize() * static_cast<float>(count);
}

/// The first line that shows in the current window, and the one after the last.
std::pair<std::size_t, std::size_t> visible_lines(float top, std::size_t count) {
  const auto line_at = [&](float y) {
    return static_cast<std::size_t>(std::max(0.0f, (y - top) / ImGui::GetFontSize()));
  };
  const float window_top = ImGui::GetWindowPos().y;
  return {std::min(count, line_at(window_top)),
          std::min(count, line_at(window_top + ImGui::GetWindowHeight()) + 1)};
}

void draw_wave(ImVec2 from, float to_x, ImU32 tint) {
  const float step = px(2);
  bool is_low = false;
  for (ImVec2 at = from; at.x < to_x + step; at.x += step) {
    canvas().PathLineTo(at + ImVec2(0, is_low ? step : 0));
    is_low = !is_low;
  }
  canvas().PathStroke(tint, 0, px(1));
}

}  // namespace

void CodeField::set_text(std::string text) {
  text_ = std::move(text);
  ++revision_;
  colors_ = highlighter_(text_);
  cursor_ = std::min(cursor_, text_.size());
  line_starts_ = {0};
  longest_line_ = 0;
  std::size_t columns = 0;
  for (std::size_t i = 0; i < text_.size(); ++i) {
    columns += text_[i] == '\t' ? columns_per_tab : 1;
    longest_line_ = std::max(longest_line_, columns);
    if (text_[i] != '\n') continue;
    line_starts_.push_back(i + 1);
    columns = 0;
  }
}

void CodeField::keep_for_undo() {
  if (undo_.size() == max_undo_versions) undo_.erase(undo_.begin());
  undo_.push_back({text_, cursor_});
  redo_.clear();
}

void CodeField::replace(std::string text) {
  if (text == text_) return;
  keep_for_undo();
  typed_at_ = 0;
  set_text(std::move(text));
  imgui_is_behind_ = true;
}

void CodeField::reset(std::string text) {
  cursor_ = 0;
  replace(std::move(text));
  undo_.clear();
  redo_.clear();
  starts_anew_ = true;
}

void CodeField::move_between(std::vector<Version>& from, std::vector<Version>& to) {
  if (from.empty()) return;
  to.push_back({text_, cursor_});
  cursor_ = from.back().cursor;
  set_text(std::move(from.back().text));
  from.pop_back();
  typed_at_ = 0;
  imgui_is_behind_ = true;
  frames_to_follow_cursor_ = frames_until_scrolled;
}

void CodeField::focus_at(std::size_t offset) {
  cursor_ = std::min(offset, text_.size());
  wants_focus_ = true;
  imgui_is_behind_ = true;
  frames_to_follow_cursor_ = frames_until_scrolled;
}

int CodeField::on_edit(ImGuiInputTextCallbackData* data) {
  CodeField& field = *static_cast<CodeField*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    field.buffer_.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = field.buffer_.data();
    return 0;
  }
  if (std::exchange(field.imgui_is_behind_, false)) {
    data->DeleteChars(0, data->BufTextLen);
    data->InsertChars(0, field.text_.c_str());
    data->CursorPos = static_cast<int>(field.cursor_);
    data->SelectionStart = data->CursorPos;
    data->SelectionEnd = data->CursorPos;
    return 0;
  }
  const std::string_view edited(data->Buf, static_cast<std::size_t>(data->BufTextLen));
  const auto cursor = static_cast<std::size_t>(data->CursorPos);
  const bool has_changed = edited != field.text_;
  if (has_changed) {
    if (ImGui::GetTime() > field.typed_at_ + undo_pause || field.undo_.empty())
      field.keep_for_undo();
    field.typed_at_ = ImGui::GetTime();
    field.set_text(std::string(edited));
  }
  if (has_changed || cursor != field.cursor_)
    field.frames_to_follow_cursor_ = frames_until_scrolled;
  field.cursor_ = cursor;
  return 0;
}

void CodeField::take_input(ImVec2 size) {
  // ImGui would answer Escape by throwing away all that was typed since the field got the focus.
  if (focused_ && escape_pressed()) ImGui::ClearActiveID();
  if (!focused_ && !wants_focus_ && frames_to_follow_cursor_ == 0) imgui_is_behind_ = false;
  if (std::exchange(wants_focus_, false) && !focused_) focus_next_field();
  buffer_ = text_;
  for (const ImGuiCol part : {ImGuiCol_Text, ImGuiCol_FrameBg}) ImGui::PushStyleColor(part, 0U);
  ImGui::InputTextMultiline("##code", buffer_.data(), buffer_.size() + 1, size,
                            ImGuiInputTextFlags_CallbackAlways |
                                ImGuiInputTextFlags_CallbackResize |
                                ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoUndoRedo |
                                ImGuiInputTextFlags_NoHorizontalScroll,
                            on_edit, this);
  ImGui::PopStyleColor(2);
  focused_ = ImGui::IsItemActive();
  drawn_in_frame_ = ImGui::GetFrameCount();
}

void CodeField::draw(ImVec2 size, std::span<const TextRun> underlines, bool with_line_numbers) {
  const ScopedFont monospace(Font::code);
  ImGui::PushID(this);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::raised);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(6)});
  if (std::exchange(starts_anew_, false)) ImGui::SetNextWindowScroll({0, 0});
  ImGui::BeginChild("code", size, false, ImGuiWindowFlags_HorizontalScrollbar);

  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float column = advance_of("0");
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(line_starts_.size()).size());
  const float gutter =
      with_line_numbers ? std::round(column * static_cast<float>(digits)) + px(12) : 0;
  ImGui::SetCursorPosX(gutter);
  const ImVec2 origin = ImGui::GetCursorScreenPos() + padding;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  // One line more, so that a new line never makes ImGui's field scroll by itself.
  const ImVec2 needed{column * static_cast<float>(longest_line_ + 2) + 2 * padding.x,
                      height_of_lines(line_starts_.size() + 1) + 2 * padding.y + 1};
  const std::uint64_t revision = revision_;
  take_input({std::max(room.x, needed.x), std::max(room.y, needed.y)});
  if (revision != revision_) underlines = {};

  paint(origin, underlines);
  if (with_line_numbers) paint_line_numbers(origin, gutter, underlines);
  // A message that appears below the field must not cover the line that is being typed.
  if (focused_ && size.y < height_) frames_to_follow_cursor_ = frames_until_scrolled;
  height_ = size.y;
  if (frames_to_follow_cursor_ > 0) {
    --frames_to_follow_cursor_;
    scroll_to_cursor(gutter);
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::PopID();
}

std::size_t CodeField::line_at(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) -
                                  line_starts_.begin() - 1);
}

std::string_view CodeField::line(std::size_t number) const {
  const std::string_view rest = std::string_view(text_).substr(line_starts_[number]);
  return rest.substr(0, rest.find('\n'));
}

/// From the top left of the text.
ImVec2 CodeField::place_of(std::size_t offset) const {
  const std::size_t number = line_at(offset);
  return {advance_of(line(number).substr(0, offset - line_starts_[number])),
          height_of_lines(number)};
}

void CodeField::paint(ImVec2 origin, std::span<const TextRun> underlines) const {
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  const auto [first, end] = visible_lines(origin.y, line_starts_.size());
  for (std::size_t number = first; number < end; ++number) {
    const std::size_t start = line_starts_[number];
    const std::string_view words = line(number);
    ImVec2 at = origin + ImVec2(0, height_of_lines(number));
    std::size_t measured = 0;
    auto run = std::ranges::lower_bound(colors_, start, {}, &TextRun::offset);
    for (; run != colors_.end() && run->offset < start + words.size() && at.x < right; ++run) {
      at.x += advance_of(words.substr(measured, run->offset - start - measured));
      measured = run->offset - start;
      const std::string_view piece = words.substr(measured, run->bytes);
      canvas().AddText({std::round(at.x), at.y}, run->tint, piece.data(),
                       piece.data() + piece.size());
    }
  }
  for (const TextRun& mark : underlines) {
    const std::size_t offset = std::min(mark.offset, text_.size());
    const std::size_t number = line_at(offset);
    const std::size_t last =
        std::min(offset + mark.bytes, line_starts_[number] + line(number).size());
    ImVec2 from = origin + place_of(offset) + ImVec2(0, ImGui::GetFontSize() - px(2));
    const float to_x = std::max(origin.x + place_of(last).x, from.x + advance_of("0"));
    from.x = std::max(from.x, ImGui::GetWindowPos().x);
    draw_wave(from, std::min(to_x, right), mark.tint);
  }
  if (!focused_) return;
  const ImVec2 cursor = origin + place_of(cursor_);
  canvas().AddRectFilled(cursor - ImVec2(px(1), 0), cursor + ImVec2(px(1), ImGui::GetFontSize()),
                         color::text);
}

/// They stay at the window's left edge, over whatever has been scrolled there.
void CodeField::paint_line_numbers(ImVec2 origin, float width,
                                   std::span<const TextRun> underlines) const {
  const ImVec2 corner = ImGui::GetWindowPos();
  canvas().AddRectFilled(corner, corner + ImVec2(width, ImGui::GetWindowHeight()), color::raised,
                         ImGui::GetStyle().ChildRounding);
  const auto [first, end] = visible_lines(origin.y, line_starts_.size());
  for (std::size_t number = first; number < end; ++number) {
    ImU32 tint = focused_ && number == line_at(cursor_) ? color::soft : color::faint;
    for (const TextRun& mark : underlines) {
      if (line_at(mark.offset) == number) tint = mark.tint;
    }
    const float top = origin.y + height_of_lines(number);
    put_text(std::to_string(number + 1),
             {{corner.x, top}, {corner.x + width - px(2), top + ImGui::GetFontSize()}}, 1, tint);
  }
}

void CodeField::scroll_to_cursor(float gutter) const {
  const ImVec2 cursor = place_of(cursor_);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float scrollbar = ImGui::GetStyle().ScrollbarSize;
  const ImVec2 view{ImGui::GetWindowWidth() - gutter - 2 * padding.x - scrollbar,
                    ImGui::GetWindowHeight() - 2 * padding.y - scrollbar - ImGui::GetFontSize()};
  const auto showing = [](float scroll, float place, float extent) {
    return std::max(0.0f, std::min(place, std::max(scroll, place - extent)));
  };
  // Back to the left margin whenever the cursor can be seen from there.
  ImGui::SetScrollX(cursor.x < view.x ? 0 : showing(ImGui::GetScrollX(), cursor.x, view.x));
  ImGui::SetScrollY(showing(ImGui::GetScrollY(), cursor.y, view.y));
}

}  // namespace motes::ui
