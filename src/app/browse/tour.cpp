#include "app/browse/tour.hpp"

#include "app/session/wording.hpp"
#include "core/param_math.hpp"

namespace motes {
namespace {

constexpr std::chrono::seconds stay{25};
constexpr std::chrono::seconds caption_time{7};
/// Larger scenes may run very slowly, and a tour is often left unattended.
constexpr std::size_t max_tour_particles = 200'000;

}  // namespace

void Tour::start(std::vector<Catalog::Item> stops, Catalog& catalog) {
  const auto is_large = [](const Catalog::Item& item) {
    return count_in(item.scene.params) > max_tour_particles;
  };
  if (!std::all_of(stops.begin(), stops.end(), is_large)) std::erase_if(stops, is_large);
  // The models take turns, so that consecutive scenes look different.
  std::map<std::string, int> seen;
  std::multimap<int, Catalog::Item> rounds;
  for (Catalog::Item& item : stops) rounds.emplace(seen[item.scene.model->info().name]++, item);
  stops_.clear();
  for (auto& [round, item] : rounds) stops_.push_back(std::move(item));
  stop_ = 0;
  skip(0, catalog);
}

void Tour::skip(int stops, Catalog& catalog) {
  if (!running()) return;
  stop_ = static_cast<std::size_t>(static_cast<int>(stop_ + stops_.size()) + stops) % stops_.size();
  catalog.open(stops_[stop_]);
  arrived_ = std::chrono::steady_clock::now();
}

void Tour::update(Session& session, Catalog& catalog, ui::Rect viewport) {
  using namespace ui;
  const auto here = std::chrono::steady_clock::now() - arrived_;
  if (here > stay && session.player().playing()) skip(1, catalog);
  if (here > caption_time) return;
  begin_card("tour", {viewport.min.x + px(28), viewport.max.y - px(28)}, {0, 1},
             ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(std::min(px(440), viewport.size().x - px(70)));
  {
    const ScopedFont large(Font::title);
    text(title_of(stops_[stop_].scene));
  }
  text(shortened(stops_[stop_].scene.description, 400), color::soft);
  {
    const ScopedFont small(Font::small);
    text("Left and Right skip  ·  Esc stays here", color::dim);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace motes
