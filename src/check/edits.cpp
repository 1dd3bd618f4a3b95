#include <algorithm>

#include "check/contracts.hpp"
#include "core/edit.hpp"
#include "cpu/cpu_driver.hpp"
#include "motes/kit.hpp"

namespace motes::check {
namespace {

/// Another allowed value of a number, toggle or choice.
std::optional<Value> other_value(const Param& param, const Params& params) {
  const Value& value = params[param.key];
  if (param.kind == Kind::toggle) return Value(!value.flag());
  if (param.kind == Kind::choice) {
    const auto next = static_cast<std::size_t>(params.choice(param.key)) + 1;
    return Value(param.choices[next % param.choices.size()]);
  }
  if (!value.is_number()) return std::nullopt;
  const Range range = param.slider.min < param.slider.max ? param.slider : param.limits;
  const double size = std::min((range.max - range.min) / 4, std::abs(value.number()) + 1);
  const double change = param.kind == Kind::integer ? std::ceil(size) : size;
  const double raised = value.number() + change;
  return Value(
      std::max(raised <= param.limits.max ? raised : value.number() - change, param.limits.min));
}

/// The world after an edit that goes through all of the model's hooks, unless they refuse it.
std::optional<World> after_edit(const Model& model, World world, const Change& change) {
  try {
    edit_world(world, model, edit_params(model, world.params, {&change, 1}, world.seed));
    return world;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void check_look(const Model& model, const World& world, const Change& change,
                std::uint64_t expected, Problems& problems) {
  World changed = world;
  changed.params.set(change.key, change.value);
  if (hash_of(stepped(model, changed, 1)) == expected) return;
  problems.add(
      "{} belongs to the look, but it changes how the particles move; edits of the look are not "
      "recorded, so a replay would differ.",
      change.key);
}

void check_only_storing(const Model& model, const World& world, const Change& change,
                        Problems& problems) {
  World stored = world;
  const Stepper old_stepper = model.stepper(stored.params);
  stored.params.set(change.key, change.value);
  old_stepper(stored, *make_cpu_driver(model, Neighbors::automatic, instruction_set("auto")));
  const std::optional<World> edited = after_edit(model, world, change);
  if (edited && hash_of(stepped(model, *edited, 1)) == hash_of(stored)) return;
  problems.add(
      "{} is marked read_every_step, but storing it is not enough; the stepper keeps an old value, "
      "or `revise`, `settle` or `adapt` reacts to it.",
      change.key);
}

void check_live_count(const Model& model, const World& world, const std::string& key,
                      Problems& problems) {
  for (const double change : {-3, 3}) {
    const double count = world.params[key].number() + change;
    std::optional<World> edited = after_edit(model, world, {key, count});
    if (!edited) continue;
    store_counts(model.info(), *edited);
    if (edited->params[key] == Value(count)) continue;
    problems.add(
        "{} is declared as a count, but the particles do not follow an edit of it; let `adapt` "
        "call "
        "`Model::adapt`, or mark it `restarts`.",
        key);
  }
}

void check_force_tool(const Model& model, const World& world, const Tool& tool,
                      Problems& problems) {
  constexpr int steps = 3;
  const Particles& particles = world.particles.read();
  const float size = length(extent_of(particles, 256).size());
  if (!(size > 0)) return;
  World held = world;
  held.brush = {.tool = tool.key,
                .at = particles.position(0) + Vec3{size / 64, size / 32},
                .radius = size,
                .strength = size / 16};
  if (hash_of(stepped(model, held, steps)) != hash_of(stepped(model, world, steps))) return;
  problems.add(
      "The tool {} is marked is_force, but the steps ignore `world.brush`, so it does nothing "
      "while "
      "time runs.",
      tool.key);
}

}  // namespace

void check_edits(const Model& model, const World& world, Problems& problems) {
  const std::uint64_t unchanged = hash_of(stepped(model, world, 1));
  for (const Param& param : model.info().params) {
    if (param.role == Param::Role::count && !param.restarts)
      check_live_count(model, world, param.key, problems);
    const std::optional<Value> value = other_value(param, world.params);
    if (!value) continue;
    if (param.is_look()) check_look(model, world, {param.key, *value}, unchanged, problems);
    if (param.read_every_step) check_only_storing(model, world, {param.key, *value}, problems);
  }
  for (const Tool& tool : model.info().tools) {
    if (tool.is_stock && tool.is_force) check_force_tool(model, world, tool, problems);
  }
}

}  // namespace motes::check
