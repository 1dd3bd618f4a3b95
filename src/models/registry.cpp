#include "models/registry.hpp"

#include <vector>

#include "core/text.hpp"
#include "models/crowd/crowd.hpp"
#include "models/flock/flock.hpp"
#include "models/lar/lar.hpp"
#include "models/life/life.hpp"
#include "models/rule/rule.hpp"
#include "models/silk/silk.hpp"
#include "models/swarm/swarm.hpp"
#include "motes/error.hpp"

namespace motes {

namespace {

std::vector<const Model*>& registered() {
  static std::vector<const Model*> models{
      &lar::model(),   &life::model(),  &flock::model(), &silk::model(),
      &swarm::model(), &crowd::model(), &rule::model(),
  };
  return models;
}

}  // namespace

std::span<const Model* const> all_models() { return registered(); }

void add_model(const Model& model) { registered().push_back(&model); }

const Model* find_model(std::string_view name) {
  for (const Model* model : all_models()) {
    if (model->info().name == lowercase(trimmed(name))) return model;
  }
  return nullptr;
}

const Model& model_named(std::string_view name) {
  if (const Model* model = find_model(name)) return *model;
  std::vector<std::string> names;
  for (const Model* model : all_models()) names.push_back(model->info().name);
  throw InputError(unknown("model", name, names) + " The models are " + joined(names));
}

}  // namespace motes
