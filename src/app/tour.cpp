#include "app/tour.hpp"

#include "app/wording.hpp"
#include "core/param_math.hpp"

namespace motes {
namespace {

constexpr std::chrono::seconds stay{25};
constexpr std::chrono::seconds caption_time{7};
/// Larger scenes may crawl on this machine, and nobody is there to skip them.
constexpr std::size_t most_on_tour = 200'000;

}  // namespace

void Tour::start(std::vector<Library::Item> stops, Library& library) {
  const auto is_large = [](const Library::Item& item) {
    return count_in(item.scene.params) > most_on_tour;
  };
  if (!std::all_of(stops.begin(), stops.end(), is_large)) std::erase_if(stops, is_large);
  // The models take turns, or the first ten minutes would all look alike.
  std::map<const Model*, int> seen;
  std::multimap<int, Library::Item> rounds;
  for (Library::Item& item : stops) rounds.emplace(seen[item.scene.model]++, item);
  stops_.clear();
  for (auto& [round, item] : rounds) stops_.push_back(std::move(item));
  stop_ = 0;
  skip(0, library);
}

void Tour::skip(int stops, Library& library) {
  if (!running()) return;
  stop_ = static_cast<std::size_t>(static_cast<int>(stop_ + stops_.size()) + stops) % stops_.size();
  library.open(stops_[stop_]);
  arrived_ = std::chrono::steady_clock::now();
}

void Tour::update(Session& session, Library& library, ui::Rect stage) {
  using namespace ui;
  const auto here = std::chrono::steady_clock::now() - arrived_;
  if (here > stay && session.player().playing()) skip(1, library);
  if (here > caption_time) return;
  begin_card("tour", {stage.min.x + px(28), stage.max.y - px(28)}, {0, 1},
             ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(std::min(px(440), stage.size().x - px(70)));
  {
    const Typeface large(Font::title);
    text(title_of(stops_[stop_].scene));
  }
  text(shortened(stops_[stop_].scene.description, 400), color::soft);
  {
    const Typeface small(Font::small);
    text("Left and Right skip  ·  Esc stays here", color::dim);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace motes
