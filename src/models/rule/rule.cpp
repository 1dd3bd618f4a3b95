#include "models/rule/rule.hpp"

#include <algorithm>
#include <cmath>

#include "core/start_completion.hpp"
#include "models/rule/creatures.hpp"
#include "models/rule/declaration.hpp"
#include "models/rule/look.hpp"
#include "models/rule/stepping.hpp"
#include "motes/kit.hpp"

namespace motes::rule {
namespace {

/// Presets that give no `source` rely on what this does, so it must never change.
constexpr const char* default_text = R"(# Type a few lines, and every particle obeys them.
set count = 4000
set reach = 1.5
slider alignment = 0.1 from 0 to 0.5    # Match neighbors.
slider repulsion = 0.01 from 0 to 0.05  # Keep apart.
slider speed = 0.08 from 0 to 0.3       # Units per step.
start vel = speed * random_direction()

# These lines run on every step. `sum` and `mean` go over
# the neighbors within reach, where r is the distance to
# one of them and e the direction.
vel += alignment * mean(other.vel - vel)
vel -= repulsion * sum(e * (1 - r / reach))
vel = speed * unit(vel)

color = angle(vel) / tau
measure order = length(average(unit(vel)))  # From 0 to 1.
)";

/// How many particles one touch of Add brings.
constexpr float added_per_touch = 4;

ColumnSet all_columns() { return ColumnSet().set(); }

/// The dimensions that a new text must take over: only those that the user set against the old one.
std::optional<std::size_t> overridden_dimensions(const Params& params) {
  if (params["dimensions"] == params.declaration("dimensions").initial) return std::nullopt;
  return dimensions_in(params);
}

class RuleModel final : public Model, public StartCompletion, public RuleCreatures {
 public:
  RuleModel(std::shared_ptr<const CompiledRule> rule, const std::string& text)
      : Model(declaration_of(*rule, text)), rule_(std::move(rule)) {}

  std::shared_ptr<const Model> variant_for(const Params& params) const override {
    const std::string& text = params["source"].text();
    if (text != own_text()) return model_for(text, overridden_dimensions(params));
    return dimensions_in(params) == rule_->dimensions ? nullptr
                                                      : model_for(text, dimensions_in(params));
  }

  /// A new number in a `set species` line also resizes a matrix that the user has edited.
  std::vector<Change> complete_edit(const Params& params,
                                    std::vector<Change> changes) const override {
    const auto source = std::ranges::find(changes, "source", &Change::key);
    if (source == changes.end() || !source->value.is_text() || params["matrix"].list().empty() ||
        std::ranges::count(changes, "species", &Change::key) > 0)
      return changes;
    Params edited = params;
    edited.set("source", source->value);
    const std::shared_ptr<const Model> variant = variant_for(edited);
    if (!variant) return changes;
    const Value species = variant->default_params()["species"];
    if (species != params.declaration("species").initial) changes.push_back({"species", species});
    return changes;
  }

  void settle(Params& params, std::uint64_t seed) const override {
    if (params["source"].text() != own_text() || dimensions_in(params) != rule_->dimensions) {
      throw InputError(
          "source and dimensions select another variant of the model, so they must be "
          "changed by an edit, such as Engine::set");
    }
    Model::settle(params, seed);
    check_shape(params);
  }

  void start(World& world) const override {
    world.particles.write().append(count_in(world.params));
    const std::optional<Mask> mask = start_mask(world.params);
    const Box box = domain_of(world.params).box;
    if (mask) place_in_mask(world, *mask, {}, cell_size_to_fit(*mask, box));
    start_rows(*rule_, world, 0, mask ? position_columns() : ColumnSet());
  }

  void complete_start(World& world, const ParticleTable& given) const override {
    ColumnSet kept;
    for (const auto& [column, values] : given.columns) kept.set(column);
    world.scalars.erase(bad_start_scalar);
    start_rows(*rule_, world, 0, kept);
  }

  void start_missing_columns(World& world, std::size_t first,
                             const std::vector<bool>& given) const override {
    ColumnSet kept;
    for (std::size_t column = 0; column < given.size(); ++column) kept[column] = given[column];
    start_rows(*rule_, world, first, kept);
  }

  void adopt(World& world) const override {
    Model::adopt(world);
    start_rows(*rule_, world, 0, all_columns());
  }

  void adapt(World& world, const Params& before) const override {
    world.scalars.erase(stuck_scalar);
    world.scalars.erase(bad_start_scalar);
    // The stock hook is left only the species, since new particles start by their own ids.
    Params same_count = before;
    same_count.set("count", world.params["count"]);
    Model::adapt(world, same_count);

    const Domain domain = domain_of(world.params);
    const bool has_new_text = before["source"] != world.params["source"];
    if (has_new_text || domain.box != domain_of(before).box ||
        before["boundary"] != world.params["boundary"])
      start_rows(*rule_, world, 0, has_new_text ? columns_shared_with(before) : all_columns());

    if (before["count"] == world.params["count"]) return;
    Particles& particles = world.particles.write();
    particles.keep_oldest(count_in(world.params));
    start_rows(*rule_, world, particles.append(count_in(world.params) - particles.size()), {});
  }

  Stepper stepper(const Params& params) const override { return make_stepper(rule_, params); }

  void dab(World& world, const Brush& brush) const override {
    if (brush.tool == pointer_tool || brush.tool == hover_tool) return;
    if (brush.tool == add_tool().key) return add_with(brush, world);
    const Domain domain = domain_of(world.params);
    if (brush.tool == erase_tool().key) return erase_particles(world.particles, brush, domain);
    if (brush.tool == wall_tool().key)
      return apply_wall_tool(world, brush, closed_domain_of(world.params), draw(world).tiles);
    push_up_to_walls(world, brush, closed_domain_of(world.params));
    confine(*rule_, world);
  }

  std::vector<double> measure(const World& world) const override {
    return measures_of(*rule_, world);
  }

  Drawing draw(const World& world) const override { return drawing_of(info(), *rule_, world); }

  std::vector<Change> resized(const Params& params, double share) const override {
    std::vector<Change> changes{scaled(params, "count", share)};
    // Where all meet all, or nothing holds them, the rule itself decides how far they spread.
    if (is_open(params) || params["reach"].number() == 0) return changes;
    const double growth = rule_->dimensions == 2 ? std::sqrt(share) : std::cbrt(share);
    changes.push_back(scaled(params, "world_width", growth));
    changes.push_back(scaled(params, "world_height", growth));
    if (rule_->dimensions == 3) changes.push_back(scaled(params, "world_depth", growth));
    scale_walls(params, Vec3{1, 1} * static_cast<float>(growth), changes);
    return changes;
  }

  std::vector<Advice> advise(const World& world) const override {
    std::vector<Advice> advice;
    if (world.scalar(bad_start_scalar) != 0) {
      advice.push_back(
          {"The start of some particles was not a finite number, so they began at a "
           "random place or with zero."});
    }
    if (world.scalar(stuck_scalar) != 0) {
      advice.push_back(
          {"The rule gave some particles a state that is not finite, as a division by "
           "zero does, so they kept their old one."});
    }
    for (const Diagnostic& warning : warnings(world.params))
      advice.push_back({"In " + warning.text() + "."});
    advise_on_walls(world.params, advice);
    return advice;
  }

  std::vector<Diagnostic> warnings(const Params& params) const {
    std::vector<Diagnostic> all = rule_->warnings;
    if (rule_->species_assignment && species_count_in(params) == 1) {
      all.push_back({*rule_->species_assignment,
                     "there is only one species, so this always gives 0; write `set species = 2`"});
    }
    const auto count = std::ranges::find(rule_->settings, "species", &Setting::key);
    if (count != rule_->settings.end() && count->value != params.declaration("species").initial)
      all.push_back({count->value_span,
                     "this has no effect, since the matrix decides the number of species"});
    return all;
  }

 private:
  ColumnSet position_columns() const { return {(1U << rule_->dimensions) - 1}; }
  const std::string& own_text() const { return info().params.front().initial.text(); }

  /// The columns that the text of `before` had too. The others start from the particles as they
  /// are.
  ColumnSet columns_shared_with(const Params& before) const {
    const std::shared_ptr<const Model> earlier =
        model_for(before["source"].text(), dimensions_in(before));
    ColumnSet shared;
    for (std::size_t c = 0; c < info().columns.size(); ++c)
      shared[c] = earlier->column(info().columns[c].name).has_value();
    return shared;
  }

  void add_with(const Brush& brush, World& world) const {
    const float default_strength = world.params.declaration("view.tool_strength").initial.real();
    const std::size_t first = add_particles(
        world, brush, added_per_touch * brush.strength / std::max(default_strength, 1e-9f));
    ColumnSet kept = position_columns();
    if (const auto count = static_cast<int>(species_count_in(world.params)); count > 1) {
      const std::size_t column = 2 * rule_->dimensions;
      std::ranges::fill(world.particles.write_from(first)[column].subspan(first),
                        static_cast<float>(std::clamp(brush.species, 0, count - 1)));
      kept.set(column);
    }
    start_rows(*rule_, world, first, kept);
  }

  std::shared_ptr<const CompiledRule> rule_;
};

std::shared_ptr<const RuleModel> compiled_model(const std::string& text,
                                                std::optional<std::size_t> dimensions) {
  return std::make_shared<RuleModel>(std::make_shared<CompiledRule>(compile(text, dimensions)),
                                     text);
}

}  // namespace

const Model& model() {
  static const std::shared_ptr<const Model> standard = model_for(default_text);
  return *standard;
}

std::shared_ptr<const Model> model_for(const std::string& text,
                                       std::optional<std::size_t> dimensions) {
  return compiled_model(text, dimensions);
}

std::string source_from_file(std::string_view bytes) {
  if (bytes.starts_with("\uFEFF")) bytes.remove_prefix(3);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  // Text from a chat or a README often has Markdown's fence around it. The lines keep their
  // numbers.
  for (int fence = 0; fence < 2; ++fence) {
    const std::size_t at = fence == 0 ? text.find_first_not_of("\n ") : text.rfind("\n```") + 1;
    if (at >= text.size() || text.compare(at, 3, "```") != 0) break;
    text.erase(at, text.find('\n', at) - at);
  }
  return text;
}

Report check_text(std::string_view text, const Params* running) {
  try {
    const auto compiled = compiled_model(
        std::string(text), running != nullptr ? overridden_dimensions(*running) : std::nullopt);
    return {std::nullopt, compiled->warnings(compiled->default_params())};
  } catch (const TextError& error) {
    return {error.diagnostic(), {}};
  }
}

}  // namespace motes::rule
