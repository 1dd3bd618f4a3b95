#include "app/creatures/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/tool_options.hpp"
#include "app/ui/icons.hpp"
#include "core/creatures/picking.hpp"
#include "core/text.hpp"
#include "motes/creatures.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr Color pulling{74, 222, 128};
constexpr Color pushing{255, 92, 92};
constexpr float inspector_width = 270;
constexpr std::size_t listed_neighbors = 5;

std::string brief_number(float number) {
  const bool is_large = std::abs(number) >= 100 && std::abs(number) < 1e7f;
  return is_large ? fmt::format("{:.0f}", number) : fmt::format("{:.3g}", number + 0.0f);
}

std::string brief_vector(Vec3 vector, bool has_depth) {
  return brief_number(vector.x) + ",  " + brief_number(vector.y) +
         (has_depth ? ",  " + brief_number(vector.z) : "");
}

/// Each row has a fixed size, so that the card stays still while its numbers change.
void value_row(const std::string& label, const std::string& value, const std::string& help = "") {
  ImGui::InvisibleButton(("row " + label).c_str(), {px(inspector_width), px(18)});
  put_text(fitted(label, px(inspector_width) - ImGui::CalcTextSize(value.c_str()).x - px(8)),
           last_item(), 0, color::dim);
  put_text(value, last_item(), 1, color::text);
  if (!help.empty()) tooltip(label, help);
}

void card_rule() {
  ImGui::Dummy({px(inspector_width), px(7)});
  const float middle = std::floor((last_item().min.y + last_item().max.y) / 2);
  canvas().AddLine({last_item().min.x, middle}, {last_item().max.x, middle}, color::hovered);
}

/// It has a fixed length, since forces span many powers of ten.
void draw_direction(ImVec2 from, ImVec2 toward, ImU32 tint) {
  const float size = std::hypot(toward.x - from.x, toward.y - from.y);
  if (!(size > 1e-3f)) return;
  const ImVec2 along{(toward.x - from.x) / size, (toward.y - from.y) / size};
  const auto at = [&](float forward, float aside) {
    return from + ImVec2(along.x * px(forward) - along.y * px(aside),
                         along.y * px(forward) + along.x * px(aside));
  };
  canvas().AddLine(at(8, 0), at(40, 0), tint, px(2));
  canvas().AddTriangleFilled(at(48, 0), at(38, 5), at(38, -5), tint);
}

void draw_forces(const WorldView& view, const Inspection& particle,
                 std::optional<std::uint32_t> pointed) {
  const ImVec2 home = view.to_screen(particle.position);
  // In perspective, the scale depends on the particle's depth.
  const float pixels = 100 / length(view.to_world(home + ImVec2(100, 0), particle.position) -
                                    view.to_world(home, particle.position));
  const float radius = std::clamp(view.frame.drawing.sprites.radius * pixels, px(2), px(60));
  view.for_each_image(particle.position, [&](ImVec2 center) {
    const auto shown = [&](Vec3 offset) {
      return center + view.to_screen(particle.position + offset) - home;
    };
    if (particle.reach * pixels < px(4000))
      canvas().AddCircle(center, particle.reach * pixels, view.ink(0.45f), 96, px(1));
    for (const Inspection::Neighbor& neighbor : particle.neighbors) {
      const float strongest = length(particle.neighbors.front().force);
      const float share = strongest > 0 ? std::sqrt(length(neighbor.force) / strongest) : 0;
      const Color color = neighbor.pull() >= 0 ? pulling : pushing;
      if (share > 0) {
        canvas().AddLine(center, shown(neighbor.offset),
                         packed(color.with_alpha(static_cast<std::uint8_t>(40 + 200 * share))),
                         px(1) + px(1) * share);
      }
      if (neighbor.id == pointed)
        canvas().AddCircle(shown(neighbor.offset), radius + px(3), view.ink(), 0, px(2));
    }
    canvas().AddCircle(center, radius + px(3), view.ink(), 0, px(2));
    if (const float force = length(particle.from_neighbors); force > 0)
      draw_direction(center, shown(particle.from_neighbors * (px(40) / pixels / force)),
                     view.ink());
  });
}

}  // namespace

void Inspector::show(std::optional<std::uint32_t> id) {
  id_ = id;
  pointed_neighbor_.reset();
  watch_.reset();
}

const Inspection* Inspector::inspection() const {
  const auto& answer = watch_.answer();
  return answer && *answer ? &**answer : nullptr;
}

void Inspector::update(const WorldView& view) {
  if (view.pressed && ImGui::IsMouseClicked(0)) {
    const float from_right = view.place.max.x - ImGui::GetIO().MousePos.x;
    is_on_left_ = from_right < std::min(px(inspector_width + 100), view.place.size().x / 2);
    const Drawing& drawing = view.frame.drawing;
    Brush brush = view.brush_of(px(24));
    brush.radius += drawing.sprites.radius;
    session_.ask<std::optional<std::uint32_t>>(
        [brush, radius = drawing.sprites.radius, domain = domain_of(drawing)](History& history) {
          const Particles& particles = history.world().particles.read();
          const auto row = row_under(particles, brush, radius, domain);
          return row ? std::optional(particles.ids()[*row]) : std::nullopt;
        },
        [this](std::optional<std::uint32_t> id) { show(id); });
  }
  if (watch_.answer() && inspection() == nullptr) show(std::nullopt);  // It has been erased.
  if (!id_) return;
  watch_.update(session_, [id = *id_](History& history) {
    const Simulation& simulation = history.simulation();
    return creature_host(simulation.model()) != nullptr ? inspect_particle(simulation, id)
                                                        : std::nullopt;
  });
  if (const Inspection* particle = inspection()) draw_forces(view, *particle, pointed_neighbor_);
}

void Inspector::draw_neighbors(const Inspection& particle, const std::vector<Color>& colors) {
  const float width = px(inspector_width);
  const auto put_columns = [&](const std::string& who, const std::string& distance,
                               const std::string& force, float indent, ImU32 tint, ImU32 last) {
    put_text(who, inset(last_item(), indent), 0, tint);
    put_text(distance, {last_item().min, last_item().max - ImVec2(px(104), 0)}, 1, tint);
    put_text(force, last_item(), 1, last);
  };
  ImGui::InvisibleButton("heading", {width, px(18)});
  put_columns("Strongest", "Distance", "Force", 0, color::dim, color::dim);
  tooltip("The strongest neighbors",
          "What each would do if it were the only one. Click one to inspect it.");
  pointed_neighbor_.reset();
  std::optional<std::uint32_t> chosen;
  for (std::size_t i = 0; i < std::min(listed_neighbors, particle.neighbors.size()); ++i) {
    const Inspection::Neighbor& neighbor = particle.neighbors[i];
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::InvisibleButton("neighbor", {width, px(18)})) chosen = neighbor.id;
    ImGui::PopID();
    if (ImGui::IsItemHovered()) pointed_neighbor_ = neighbor.id;
    const auto species = static_cast<std::size_t>(neighbor.species);
    if (species < colors.size())
      canvas().AddCircleFilled(last_item().min + ImVec2(px(5), px(9)), px(4),
                               packed(colors[species]));
    const bool acts = neighbor.force != Vec3{};
    const bool pulls = neighbor.pull() >= 0;
    put_columns(
        std::to_string(neighbor.id), brief_number(length(neighbor.offset)),
        acts ? (pulls ? "pulls " : "pushes ") + brief_number(length(neighbor.force)) : "none",
        colors.empty() ? 0 : px(15), ImGui::IsItemHovered() ? color::text : color::soft,
        acts ? packed(pulls ? pulling : pushing) : color::dim);
  }
  if (chosen) show(chosen);
}

void Inspector::draw_card(Rect world) {
  if (inspection() == nullptr) return;
  const Inspection particle = *inspection();  // Choosing a neighbor discards the original.
  const ModelInfo& info = session_.model().info();
  std::vector<Color> colors;
  if (species_count_in(session_.params()) > 1)
    colors = species_of(info).shown_colors(session_.params());

  begin_solid_card(
      "inspector",
      {is_on_left_ ? world.min.x + px(10) : world.max.x - px(10), world.min.y + px(10)},
      {is_on_left_ ? 0.0f : 1.0f, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  ImGui::Dummy({px(inspector_width - 24), px(24)});
  const auto species = static_cast<std::size_t>(particle.species);
  if (species < colors.size())
    canvas().AddCircleFilled(last_item().min + ImVec2(px(6), px(12)), px(6),
                             packed(colors[species]));
  {
    const ScopedFont bold(Font::bold);
    put_text("Particle " + std::to_string(particle.id),
             inset(last_item(), colors.empty() ? 0 : px(20)), 0, color::text);
  }
  ImGui::SameLine();
  const bool closes = icon_button(icon::cross, false, 24);
  {
    const ScopedFont small(Font::small);
    value_row("Position", brief_vector(particle.position, is_3d(info)));
    value_row("Velocity", brief_vector(particle.velocity, is_3d(info)));
    value_row("Speed", brief_number(length(particle.velocity)));
    for (std::size_t c = 2 * info.dimensions; c < particle.values.size(); ++c) {
      const auto& [name, value] = particle.values[c];
      if (name != "species") value_row(name, brief_number(value));
      if (name == "species" && !colors.empty())
        value_row("Species", brief_number(value + 1),
                  "The window counts species from 1. Files and rules count them from 0.");
    }
    card_rule();
    value_row("Neighbors",
              with_commas(particle.neighbor_count) +
                  (std::isfinite(particle.reach) ? " within " + brief_number(particle.reach) : ""),
              "Green lines pull, and red lines push.");
    value_row("Their force", brief_vector(particle.from_neighbors, is_3d(info)),
              "What all neighbors together add to the velocity in one step. The arrow shows its "
              "direction.");
    value_row("Other forces", brief_vector(particle.without_neighbors, is_3d(info)),
              "What one step would add to the velocity without any neighbors, as gravity does.");
    if (!particle.neighbors.empty()) {
      card_rule();
      draw_neighbors(particle, colors);
    }
  }
  ImGui::PopStyleVar();
  ImGui::End();
  if (closes) show(std::nullopt);
}

}  // namespace motes
