#include "models/crowd/edits.hpp"

#include "models/crowd/group.hpp"
#include "models/crowd/plan/furnishing.hpp"
#include "models/crowd/plan/plan.hpp"

namespace motes::crowd {
namespace {

/// The panel's Add button gives an empty list its first number, which is 0.
bool has_only_begun(const Value& list) { return list == Value(Value::List{0}); }

Value completed_groups(const Params& before, const Value& edited, const lattice::Field& field) {
  const Value::List& old_groups = before["groups"].list();
  Value::List groups = edited.list();
  const Param& record = before.declaration("groups").parts[0];
  if (groups.size() == old_groups.size() + 1 && groups.back() == record.validated(record.initial)) {
    // In a room, the default entrance and corridor would make no sense.
    for (const char* key : {"from", "to"})
      groups.back() = groups.back().with(key, old_groups.back().at(key));
  }
  const CellBox lower_half{{0, field.width - 1}, {0, field.height / 2}};
  for (Value& group : groups) {
    if (has_only_begun(group.at("from"))) group = group.with("from", lower_half.value());
  }
  return groups;
}

/// What follows from a change of the plan, or of its scale on the lattice.
std::vector<Change> following_the_plan(const Params& before, const Params& after) {
  const auto changed = [&](const char* key) { return after[key] != before[key]; };
  if (after["plan"].text().empty()) return {};
  if (changed("plan")) return furnishing(after);
  if (changed("plan_scale") || changed("body_size")) return rescaling(before, after);
  return {};
}

}  // namespace

std::vector<Change> with_sizes_matched(const Params& params, std::vector<Change> changes) {
  const Value::List& old_groups = params["groups"].list();
  for (Change& change : changes) {
    if (change.key != "groups") continue;
    Value::List groups = params.declaration("groups").validated(change.value).list();
    for (std::size_t i = 0; i < std::min(groups.size(), old_groups.size()); ++i) {
      const Value size = groups[i].at("size");
      const Value placed = groups[i].at("placed");
      if (placed.number() <= size.number()) continue;
      if (size == old_groups[i].at("size")) {
        groups[i] = groups[i].with("size", placed);
      } else if (placed == old_groups[i].at("placed")) {
        groups[i] = groups[i].with("placed", size);
      }
    }
    change.value = groups;
  }
  return changes;
}

std::vector<Change> completed(const Params& params, std::vector<Change> changes) {
  Params after = params;
  after.set(changes);
  const std::shared_ptr<const Plan> plan = plan_in(after);
  const lattice::Field field = plan ? plan->field() : lattice::field_of(after, false);
  for (Change& change : changes) {
    if (change.key == "groups") change.value = completed_groups(params, after["groups"], field);
    if (change.key == "line" && has_only_begun(after["line"]))
      change.value = Value::List{0, field.height / 2, field.width - 1, field.height / 2};
  }
  for (Change& entailed : following_the_plan(params, after)) {
    if (std::ranges::count(changes, entailed.key, &Change::key) == 0)
      changes.push_back(std::move(entailed));
  }
  return changes;
}

}  // namespace motes::crowd
