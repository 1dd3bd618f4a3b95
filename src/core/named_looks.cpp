#include "core/named_looks.hpp"

#include <algorithm>
#include <array>

#include "core/color_list.hpp"
#include "core/oklab.hpp"
#include "core/style.hpp"
#include "core/text.hpp"
#include "core/view_params.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

constexpr std::array named_look_keys{
    "view.palette",  "view.color_by", "view.background", "view.style", "view.streak", "view.trail",
    "view.exposure", "view.glow",     "view.brightness", "view.tone",  "view.fog",    "view.blur"};

/// Threads are nothing but their trails, so a look leaves them these.
constexpr std::array keys_of_threads{"view.style", "view.trail", "view.exposure"};

NamedLook built_in_look(const char* name, const char* palette, const char* background,
                        const char* style, std::vector<Change> more) {
  more.insert(more.end(),
              {{"view.palette", palette}, {"view.background", background}, {"view.style", style}});
  return {name, std::move(more)};
}

bool accepts(const Params& params, const Change& change) {
  if (!params.has(change.key)) return false;
  const Param& param = params.declaration(change.key);
  return param.is_stock &&
         (param.kind != Kind::choice || std::ranges::count(param.choices, change.value.text()) > 0);
}

/// A very dark or very pale shade of the palette's first color.
Color background_for(const Palette& palette) {
  const Oklab first = to_oklab(palette.stops.front());
  if (palette.for_paper)
    return to_color({0.955f, 0.002f + 0.05f * first.a, 0.012f + 0.05f * first.b});
  return to_color({0.15f, 0.2f * first.a, 0.2f * first.b});
}

}  // namespace

Value NamedLook::operator[](std::string_view key) const {
  Params params(named_look_params());
  params.set(settings);
  return params[key];
}

const ParamTable& named_look_params() {
  static const ParamTable table = [] {
    ParamTable all = common_view_params({.dimensions = 3, .columns = {{.name = "species"}}});
    std::erase_if(all, [](const Param& param) {
      return std::ranges::count(named_look_keys, param.key) == 0;
    });
    return all;
  }();
  return table;
}

std::span<const NamedLook> built_in_looks() {
  static const std::vector<NamedLook> all{
      built_in_look("embers", "ember", "#0A0510", "soft",
                    {{"view.glow", 1}, {"view.trail", 0.88}, {"view.exposure", 0.6}}),
      built_in_look("deep-sea", "abyss", "#020A18", "soft",
                    {{"view.glow", 1.2}, {"view.fog", 0.4}}),
      built_in_look("neon", "neon", "#080414", "streak", {{"view.glow", 1.2}}),
      built_in_look("sparks", "forge", "#0A0505", "streak",
                    {{"view.glow", 1}, {"view.streak", 18}}),
      built_in_look("candy", "sorbet", "#241A3C", "sphere", {{"view.fog", 0.5}}),
      built_in_look("pearls", "opal", "#0C1220", "sphere",
                    {{"view.glow", 0.3}, {"view.fog", 0.6}, {"view.blur", 0.3}}),
      built_in_look("gold", "gilt", "#100A06", "liquid", {{"view.glow", 0.3}}),
      built_in_look("lava-lamp", "coral", "#120820", "liquid", {{"view.glow", 0.7}}),
      built_in_look("ink", "indigo", "#F4EFE4", "streak",
                    {{"view.trail", 0.9}, {"view.exposure", 0.4}}),
      built_in_look("watercolor", "pigments", "#F8F4EA", "soft", {{"view.glow", 0.9}}),
      built_in_look("woodcut", "woodcut", "#F0E6D2", "disc",
                    {{"view.tone", "vivid"}, {"view.fog", 0.4}}),
      built_in_look("porcelain", "atlas", "#ECEEF0", "liquid",
                    {{"view.tone", "vivid"}, {"view.glow", 0.3}}),
  };
  return all;
}

NamedLook look_of(std::string name, const Params& params, const Sprites& sprites) {
  NamedLook look{std::move(name), {}};
  const Params defaults(named_look_params());
  for (const char* key : named_look_keys) {
    if (!params.has(key) || !params.declaration(key).is_stock) continue;
    const Change setting{key, params[key]};
    if (accepts(defaults, setting)) look.settings.push_back(setting);
  }
  // Another scene has other colors of its own.
  if (!chosen_palette(params) && !sprites.palette.empty())
    look.settings.push_back({palette_key, palette_value(sprites.palette)});
  return look;
}

std::vector<Change> changes_for(const NamedLook& look, const Params& params,
                                const Sprites& sprites) {
  const bool draws_threads = sprites.shape == Sprites::Shape::thread;
  std::vector<Change> changes;
  for (const std::string key : named_look_keys) {
    const Change change{key, look[key]};
    const bool is_kept = (draws_threads && std::ranges::count(keys_of_threads, key) > 0) ||
                         (key == "view.color_by" && change.value == Value("own"));
    if (!is_kept && accepts(params, change)) changes.push_back(change);
  }
  // Ink needs the high range, which the style of a thread does not bring.
  if (draws_threads && is_pale(color_of(look["view.background"])))
    changes.push_back({"view.tone", "film"});
  return changes;
}

NamedLook shuffled_look(Random random) {
  const auto one_of = [&](const auto& items) {
    return items[static_cast<std::size_t>(random.below(static_cast<int>(items.size())))];
  };
  NamedLook look = one_of(built_in_looks());
  const bool on_paper = is_pale(color_of(look["view.background"]));
  std::vector<Palette> suitable;
  std::ranges::copy_if(built_in_palettes(), std::back_inserter(suitable),
                       [&](const Palette& palette) { return palette.for_paper == on_paper; });
  const Palette palette = one_of(suitable);
  look.settings.insert(
      look.settings.end(),
      {{palette_key, palette.name},
       {"view.background", background_for(palette).hex()},
       {"view.glow", rounded(look["view.glow"].number() * random.between(0.5f, 1.5f), 2)}});
  look.name.clear();
  return look;
}

}  // namespace motes
