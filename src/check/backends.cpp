#include <algorithm>

#include "check/contracts.hpp"
#include "core/parallel.hpp"
#include "cpu/cpu_driver.hpp"

namespace motes::check {
namespace {

constexpr int compared_steps = 4;
/// Rounding moves a few particles across a threshold or a wrapped edge, and then they differ a lot.
constexpr double max_outlier_share = 0.02;

bool is_same_state(const World& a, const World& b) {
  return hash_of(a) == hash_of(b) && a.scalars == b.scalars;
}

World stepped_on_threads(const Model& model, const World& world, int threads) {
  std::optional<World> after;
  ThreadPool(threads).run([&] { after = stepped(model, world, compared_steps); });
  return std::move(after).value();
}

/// The particles' values in one column, in order of their ids.
std::vector<float> column_by_id(const World& world, std::size_t column) {
  const Particles& particles = world.particles.read();
  std::vector<float> values;
  for (const std::uint32_t row : particles.rows_by_id()) values.push_back(particles[column][row]);
  return values;
}

/// Whether two results of one step differ in a column by more than rounding, which is judged
/// against the size of its values and against how much the step changed them.
bool differs(const World& before, const World& a, const World& b, std::size_t column) {
  const std::vector<float> old = column_by_id(before, column);
  const std::vector<float> first = column_by_id(a, column);
  const std::vector<float> second = column_by_id(b, column);
  if (first.size() != second.size()) return true;
  const auto count = static_cast<double>(first.size());
  double tolerance = 0;
  for (std::size_t i = 0; i < std::min(old.size(), first.size()); ++i)
    tolerance += (1e-5 * std::abs(first[i]) + 1e-2 * std::abs(first[i] - old[i])) / count;
  double outliers = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (!(std::abs(first[i] - second[i]) <= tolerance)) ++outliers;
  }
  return outliers > max_outlier_share * count;
}

void compare_one_step(const Model& model, const World& world, Driver& driver, const char* name,
                      Problems& problems) {
  const World expected = stepped(model, world, 1);
  const World found = stepped(model, world, 1, &driver);
  for (std::size_t column = 0; column < model.info().columns.size(); ++column) {
    if (!differs(world, expected, found, column)) continue;
    problems.add("One step {} gives other values of {} than the default on the CPU.", name,
                 model.info().columns[column].name);
    return;
  }
}

/// Returns false if nothing else can be compared.
bool check_repeating(const Model& model, const World& world, const World& expected,
                     Problems& problems) {
  if (!is_same_state(stepped_on_threads(model, world, 1), expected)) {
    problems.add(
        "The same steps give another result the second time; a step must take its random numbers "
        "from `world.random`, and keep no state in the model.");
  } else if (!is_same_state(stepped_on_threads(model, world, 3), expected)) {
    problems.add("The steps give another result on three threads than on one.");
  } else if (!is_same_state(stepped(model, stepped(model, world, 1), compared_steps - 1),
                            expected)) {
    problems.add(
        "A new stepper goes on differently from an old one, so going back and saving are not "
        "exact; whatever a later step depends on belongs in the world.");
  }
  return problems.empty();
}

}  // namespace

void check_backends(const Model& model, const World& world, Accelerator* gpu, Problems& problems) {
  const World expected = stepped_on_threads(model, world, 1);
  if (!check_repeating(model, world, expected, problems) || model.info().law == nullptr) return;

  const auto reference = make_reference_driver(model, Neighbors::automatic);
  const World plain = stepped(model, world, compared_steps, reference.get());
  for (const InstructionSet& simd : instruction_sets()) {
    const auto driver = make_cpu_driver(model, Neighbors::automatic, simd);
    if (is_same_state(stepped(model, world, compared_steps, driver.get()), plain)) continue;
    problems.add("Vector code ({}) gives other bits than the reference backend.", simd.name);
    return;
  }

  const auto all_pairs = make_cpu_driver(model, Neighbors::all_pairs, instruction_set("auto"));
  compare_one_step(model, world, *all_pairs, "over all pairs", problems);
  if (gpu == nullptr) return;
  compare_one_step(model, world, *gpu->make_driver(model, Neighbors::grid), "on the GPU", problems);
  compare_one_step(model, world, *gpu->make_driver(model, Neighbors::all_pairs),
                   "over all pairs on the GPU", problems);
}

}  // namespace motes::check
