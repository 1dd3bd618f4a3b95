#include "motes/species.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

Value::List hex_list(const std::vector<Color>& colors) {
  Value::List list;
  for (const Color color : colors) list.emplace_back(color.hex());
  return list;
}

}  // namespace

void add_species_params(ParamTable& table, int default_count) {
  add_group(
      table, "Species",
      {{.key = "species",
        .label = "Species",
        .kind = Kind::integer,
        .initial = default_count,
        .limits = {1, max_species},
        .slider = {1, 32},
        .help = "How many kinds of particle there are. In a preset, a given matrix decides this.",
        .role = Param::Role::species_count},
       {.key = "matrix",
        .label = "Matrix",
        .kind = Kind::matrix,
        .initial = Value::List(),
        .parts = {{.limits = {-1e6, 1e6}, .slider = {-1, 1}}},
        .length = {0, max_species},
        .help = "How the row's species reacts to the column's. If empty, it is generated from the "
                "seed.",
        .role = Param::Role::species_matrix}});
  table.push_back({.key = "colors",
                   .label = "Colors",
                   .kind = Kind::list,
                   .initial = Value::List(),
                   .parts = {{.kind = Kind::color, .initial = "#FFFFFF"}},
                   .length = {0, max_species},
                   .help = "Each species' own color. Those without one take the default.",
                   .appearance = true,
                   .role = Param::Role::species_colors});
}

std::vector<Color> Species::default_colors(const Params& /*params*/, std::size_t count) const {
  static constexpr std::array<Color, 10> stops{{{0xFF, 0x54, 0x68},
                                                {0xFF, 0xC9, 0x3C},
                                                {0x3D, 0xDC, 0x97},
                                                {0x38, 0xB6, 0xFF},
                                                {0xB9, 0x80, 0xFF},
                                                {0xFF, 0x8F, 0x3F},
                                                {0xF4, 0xF1, 0xEA},
                                                {0xFF, 0x7A, 0xD9},
                                                {0xB6, 0xF0, 0x4A},
                                                {0x36, 0xE8, 0xE2}}};
  return colors_from_stops(stops, count, false);
}

Range Species::default_range(const Params& params, std::string_view key) const {
  const Param& cell = params.declaration(key).parts.front();
  return cell.slider.min < cell.slider.max ? cell.slider : cell.limits;
}

Matrix Species::generate(const Params& params, std::string_view key, std::size_t side,
                         Random random) const {
  constexpr int levels = 200;
  const Range range = default_range(params, key);
  const bool is_whole = params.declaration(key).parts.front().kind == Kind::integer;
  return Matrix::of(side, [&](std::size_t row, std::size_t column) {
    const int level = random.of(row).of(column).below(levels + 1);
    const double value = (range.min * (levels - level) + range.max * level) / levels;
    return std::clamp(is_whole ? std::round(value) : rounded(value, 6), range.min, range.max);
  });
}

Species::ForceCurve Species::force_curve(const Params& /*params*/, std::size_t /*mover*/,
                                         std::size_t /*neighbor*/) const {
  return {};
}

std::vector<Change> Species::removal(const Params& params, std::size_t species) const {
  const std::size_t count = species_count_in(params);
  std::vector<Change> changes;
  for (const Param& param : params.table()) {
    if (param.role == Param::Role::species_count) {
      changes.push_back({param.key, static_cast<int>(count) - 1});
    } else if (param.role == Param::Role::species_colors) {
      Value::List remaining = hex_list(colors(params));
      remaining.erase(remaining.begin() + static_cast<std::ptrdiff_t>(species));
      changes.push_back({param.key, remaining});
    } else if (param.kind == Kind::matrix && params[param.key].list().size() == count) {
      changes.push_back({param.key, Matrix(params[param.key]).without(species).value()});
    }
  }
  return changes;
}

std::vector<Color> Species::colors(const Params& params) const {
  std::vector<Color> colors = default_colors(params, species_count_in(params));
  if (const Param* param = find_role(params.table(), Param::Role::species_colors)) {
    const Value::List& own = params[param->key].list();
    for (std::size_t i = 0; i < std::min(own.size(), colors.size()); ++i)
      colors[i] = color_of(own[i]);
  }
  return colors;
}

std::vector<Color> Species::shown_colors(const Params& params) const {
  const std::optional<Palette> palette = chosen_palette(params);
  return palette ? palette->distinct(species_count_in(params)) : colors(params);
}

const Species& species_of(const ModelInfo& info) {
  static const Species stock;
  return info.species != nullptr ? *info.species : stock;
}

std::vector<Color> colors_from_stops(std::span<const Color> stops, std::size_t count, bool blend) {
  if (stops.empty()) return std::vector<Color>(count);
  const std::size_t last = stops.size() - 1;
  const bool is_spread = (blend || count > stops.size()) && count > 1;
  std::vector<Color> colors;
  for (std::size_t i = 0; i < count; ++i) {
    const float place = is_spread ? static_cast<float>(i * last) / static_cast<float>(count - 1)
                                  : static_cast<float>(i);
    const auto below = static_cast<std::size_t>(place);
    colors.push_back(
        mixed(stops[below], stops[std::min(below + 1, last)], place - static_cast<float>(below)));
  }
  return colors;
}

Change recolored(const ModelInfo& info, const Params& params, std::size_t species, Color color) {
  const Param* param = find_role(params.table(), Param::Role::species_colors);
  if (param == nullptr) throw std::invalid_argument(info.name + " declares no species colors");
  return {chosen_palette(params) ? palette_key : param->key,
          Value(hex_list(species_of(info).shown_colors(params))).with(species, color.hex())};
}

void remove_species(const Model& model, World& world, std::size_t species) {
  const auto column = species_column_of(model.info());
  const std::size_t count = species_count_in(world.params);
  if (!column || count < 2 || species >= count) return;
  Params params = world.params;
  params.set(species_of(model.info()).removal(params, species));
  model.settle(params, world.seed);
  world.params = params;

  Particles& particles = world.particles.write();
  const Random random = world.random("remove species");
  const auto removed = static_cast<float>(species);
  for (std::size_t row = 0; row < particles.size(); ++row) {
    float& own = particles[*column][row];
    if (own == removed) {
      own = static_cast<float>(random.of(particles.ids()[row]).below(static_cast<int>(count) - 1));
    } else if (own > removed) {
      own -= 1;
    }
  }
}

void adapt_species(const ModelInfo& info, World& world, const Params& before) {
  const auto column = species_column_of(info);
  const auto old_count = static_cast<int>(species_count_in(before));
  const auto count = static_cast<int>(species_count_in(world.params));
  if (!column || count == old_count) return;
  Particles& particles = world.particles.write();
  const Random random = world.random("change species").of(static_cast<std::uint64_t>(count));
  for (std::size_t row = 0; row < particles.size(); ++row) {
    float& own = particles[*column][row];
    const int drawn = random.of(particles.ids()[row]).below(count);
    if (drawn >= old_count || own >= static_cast<float>(count)) own = static_cast<float>(drawn);
  }
}

void assign_species(const ModelInfo& info, World& world, std::size_t first) {
  const auto column = species_column_of(info);
  if (!column) return;
  Particles& particles = world.particles.write();
  const std::size_t count = species_count_in(world.params);
  for (std::size_t row = first; row < particles.size(); ++row)
    particles[*column][row] = static_cast<float>(particles.ids()[row] % count);
}

std::size_t species_count_after(const Params& params, std::span<const Change> changes) {
  const auto gives = [&](const Param* param) {
    return param != nullptr && std::any_of(changes.begin(), changes.end(), [&](const Change& each) {
             return each.key == param->key;
           });
  };
  Params after = params;
  after.set(changes);
  const Param* count = find_role(params.table(), Param::Role::species_count);
  if (gives(count) && !gives(find_role(params.table(), Param::Role::species_matrix)))
    return static_cast<std::size_t>(after[count->key].integer());
  return species_count_in(after);
}

}  // namespace motes
