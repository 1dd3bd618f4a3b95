#include "app/editor/live_code.hpp"

#include <fmt/core.h>

#include "app/editor/syntax_colors.hpp"
#include "app/ui/icons.hpp"
#include "core/edit.hpp"
#include "core/text.hpp"
#include "models/rule/rule.hpp"

namespace motes {
namespace {

/// The seconds without a keystroke after which the text takes effect.
constexpr double typing_pause = 0.4;
constexpr std::size_t max_warnings_shown = 3;

/// What `work` has to say against the text. A mistake without a place has line 0.
std::optional<rule::Diagnostic> refusal_by(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const rule::TextError& error) {
    return error.diagnostic();
  } catch (const InputError& error) {
    return rule::Diagnostic{{.line = 0}, error.what()};
  }
}

}  // namespace

LiveCode::LiveCode(std::string key) : key_(std::move(key)), field_(syntax_colors) {}

void LiveCode::update(Session& session) {
  if (in_flight_) return;
  follow(session);
  if (seen_revision_ != field_.revision()) due_ = ImGui::GetTime() + typing_pause;
  seen_revision_ = field_.revision();
  if (is_waiting() && ImGui::GetTime() >= due_) apply(session);
}

/// Shows the scene's text when something else has changed it, such as a seek, an undo or a file.
void LiveCode::follow(const Session& session) {
  const Params& params = session.scene().params;
  const std::string& text_of_scene = params.has(key_) ? params[key_].text() : std::string();
  const bool is_other_scene = opened_count_ != session.opened_count();
  if (text_of_scene == running_ && !is_other_scene) return;
  if (!is_running() && text() != text_of_scene) set_aside.push_back(text());
  running_ = text_of_scene;
  opened_count_ = session.opened_count();
  if (is_other_scene) {
    field_.reset(running_);
  } else {
    field_.replace(running_);
  }
  check_at_once();
}

void LiveCode::load(std::string text, bool keeps_typing) {
  if (keeps_typing && text != field_.text()) set_aside.push_back(field_.text());
  field_.replace(std::move(text));
  check_at_once();
}

void LiveCode::check_at_once() {
  seen_revision_ = field_.revision();
  checked_revision_.reset();
  due_ = 0;
}

void LiveCode::apply(Session& session) {
  checked_revision_ = field_.revision();
  error_.reset();
  if (!session.scene().params.has(key_)) return;
  // It is tried here first, so that a mistake shows at once and interrupts no step.
  const SetParams edit{{{key_, text()}}};
  error_ = refusal_by([&] { edit_scene(session.scene(), edit.changes); });
  if (!error_ && key_ == rule::source_key)
    warnings_ = rule::check_text(text(), &session.scene().params).warnings;
  if (error_ || is_running()) return;

  in_flight_ = true;
  session.ask<std::optional<rule::Diagnostic>>(
      [edit](History& history) { return refusal_by([&] { history.apply(edit); }); },
      [this, sent = text()](std::optional<rule::Diagnostic> refusal) {
        in_flight_ = false;
        error_ = std::move(refusal);
        if (!error_) running_ = sent;
      });
}

std::span<const rule::Diagnostic> LiveCode::problems() const {
  if (error_) return {&*error_, 1};
  return std::span(warnings_).first(std::min(warnings_.size(), max_warnings_shown));
}

ImU32 LiveCode::color_of_problems() const {
  return error_ ? ui::color::accent : ui::color::caution;
}

void LiveCode::draw(ImVec2 size, bool with_line_numbers) {
  std::vector<ui::TextRun> underlines;
  for (const rule::Diagnostic& problem : problems()) {
    if (problem.span.line > 0 && !is_waiting())
      underlines.push_back({problem.span.offset, problem.span.bytes, color_of_problems()});
  }
  field_.draw(size, underlines, with_line_numbers);
}

void LiveCode::draw_problems(bool with_line_numbers) {
  for (const rule::Diagnostic& problem : problems()) {
    const bool names_line = with_line_numbers && problem.span.line > 0;
    ImGui::BeginGroup();
    ui::text(ui::icon::warning, color_of_problems());
    ImGui::SameLine();
    ui::paragraph((names_line ? fmt::format("Line {}: ", problem.span.line) : "") + problem.message,
                  ui::color::text);
    ImGui::EndGroup();
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(0) && problem.span.line > 0)
      field_.focus_at(problem.span.offset);
  }
}

}  // namespace motes
