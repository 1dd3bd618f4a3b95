#include "rule/routine.hpp"

#include <algorithm>
#include <cfloat>

#include "core/parallel.hpp"
#include "cpu/simd.hpp"
#include "rule/glsl.hpp"
#include "rule/limits.hpp"
#include "rule/stage_law.hpp"

namespace motes::rule {
namespace {

constexpr CpuKernels stage_kernels{reference_stage_kernel, vector_stage_kernel};

/// Roughly the work of a node, both to run and to compile as a shader, where an addition is 1.
std::size_t cost_of(const Node& node) {
  if (node.op == Op::space_noise) return 60;
  if (node.op == Op::pow || node.op == Op::plane_noise) return 40;
  if (node.op >= Op::exp) return 10;
  return node.is_uniform() ? 0 : 1;
}

/// Runs a stage without pairs on the rows from `first` on, and returns the means of `count` scratch
/// columns. It goes piece by piece, so that the scratch columns need not be as long as the others.
std::vector<double> run_in_pieces(const Pass& pass, const Particles& from, Particles* to,
                                  std::size_t first, std::size_t first_averaged,
                                  std::size_t count) {
  constexpr std::size_t piece_rows = 4096;
  static const Kernel kernel = vector_stage_kernel(instruction_set("auto").highway_target);
  const std::size_t rows = from.size() - first;
  const std::size_t pieces = (rows + piece_rows - 1) / piece_rows;
  std::vector<double> totals(pieces * count);
  parallel_each(pieces, [&](std::size_t piece) {
    const std::size_t begin = first + piece * piece_rows;
    const std::size_t size = std::min(piece_rows, from.size() - begin);
    std::vector<float> scratch(size * pass.law->scratch_columns);
    Job job{.pass = &pass,
            .law = pass.law,
            .ids = &from.ids()[begin],
            .scratch = scratch.data(),
            .scratch_stride = size};
    for (std::size_t c = 0; c < from.column_count(); ++c) {
      job.in.at(c) = &from[c][begin];
      if (to != nullptr) job.out.at(c) = &(*to)[c][begin];
    }
    kernel(job, 0, size);
    for (std::size_t c = 0; c < count; ++c)
      totals[piece * count + c] = total_of({&scratch[(first_averaged + c) * size], size});
  });
  std::vector<double> means(count);
  for (std::size_t i = 0; i < totals.size(); ++i) means[i % count] += totals[i];
  for (double& mean : means) mean /= static_cast<double>(std::max<std::size_t>(rows, 1));
  return means;
}

}  // namespace

StageLaw::StageLaw(Stage planned, std::span<const Node> uniforms, Layout columns)
    : stage(std::move(planned)), layout(columns), code(stage) {
  const Stage on_gpu = with_averages_inlined(stage, uniforms);
  stage.inputs = on_gpu.inputs;
  source = glsl = glsl_of(on_gpu, layout);
  sum_fields = glsl_sum_fields = glsl_sum_fields_of(on_gpu);
  Law::columns = layout.columns;
  constants_bytes = sizeof(float) * stage.inputs.size();
  kernels = &stage_kernels;
  is_generated = true;
  first_averaged = stage.first_averaged;
  averaged_columns = stage.averages.size();
  constexpr std::size_t cost_of_a_compiled_law = 64;
  std::size_t in_loop = 0;
  for (const Node& node : on_gpu.nodes) {
    shader_cost += cost_of(node);
    in_loop += node.scope == Scope::pair ? cost_of(node) : 0;
  }
  pair_cost = 1 + in_loop / cost_of_a_compiled_law;
  particle_cost = shader_cost / cost_of_a_compiled_law;
}

Routine::Routine(const Form& form, const Goals& goals, Layout layout) {
  Schedule schedule(form, goals, layout);
  uniforms_ = std::move(schedule.uniforms);
  results_ = std::move(schedule.results);
  tally_column_ = schedule.tally_column;
  for (Stage& stage : schedule.stages) {
    auto law = std::make_shared<StageLaw>(std::move(stage), uniforms_, layout);
    law->scratch_columns = schedule.scratch_columns;
    law->begins_chain = laws_.empty();
    law->ends_chain = laws_.size() + 1 == schedule.stages.size();
    laws_.push_back(std::move(law));
  }
}

void Routine::drop_oversized_shaders() {
  std::size_t cost = 0;
  for (const auto& law : laws_) cost += law->shader_cost;
  if (cost <= max_shader_cost) return;
  for (const auto& law : laws_) law->source = {};
}

bool Routine::has_pairs() const {
  return std::ranges::any_of(laws_, [](const auto& law) { return law->stage.has_pairs; });
}

const Law& Routine::widest_law() const {
  return **std::ranges::max_element(
      laws_, {}, [](const auto& law) { return std::ranges::count(law->sum_fields, ' '); });
}

template <class Take>
std::vector<float> Routine::for_each_stage(std::span<const float> inputs, const Take& take) const {
  std::vector<float> values(uniforms_.size());
  // What needs an average that is still to come is wrong for now, and nothing reads it yet.
  evaluate_uniforms(uniforms_, inputs, values);
  for (const auto& law : laws_) {
    const Stage& stage = law->stage;
    std::vector<std::byte> constants(law->constants_bytes);
    for (std::size_t i = 0; i < stage.inputs.size(); ++i)
      std::memcpy(&constants[i * sizeof(float)], &values[stage.inputs[i]], sizeof(float));
    const std::vector<double> means = take(*law, std::move(constants));
    for (std::size_t i = 0; i < stage.averages.size(); ++i)
      values[stage.averages[i]] = static_cast<float>(means[i]);
    if (!stage.averages.empty()) evaluate_uniforms(uniforms_, inputs, values);
  }
  return values;
}

void Routine::run(std::span<const float> inputs, Pass pass, PassRunner& runner,
                  ParticleStore& store) const {
  if (store.size() == 0) return;
  if (!has_pairs()) pass.links.clear();
  // A stage rounds an offset across a periodic edge in another way than the search for candidates
  // does. Were a neighbor lost between the two, the sums would depend on the width of a vector.
  const Vec3 period = domain_of(pass).value_or(Domain{}).period();
  const float rounding = 4 * FLT_EPSILON * std::max({period.x, period.y, period.z});
  for (Link& link : pass.links) link.reach += rounding;
  for_each_stage(inputs, [&](const StageLaw& law, std::vector<std::byte> constants) {
    pass.law = &law;
    pass.constants = std::move(constants);
    runner.run(pass, store);
    // The GPU's shaders take the averages from its own memory.
    if (law.averaged_columns == 0 || store.on_device())
      return std::vector<double>(law.averaged_columns);
    return runner.scratch_means(law.first_averaged, law.averaged_columns);
  });
}

double Routine::tally(PassRunner& runner) const {
  return runner.scratch_means(tally_column_, 1)[0];
}

double Routine::run_rows(std::span<const float> inputs, std::uint64_t random_key,
                         Particles& particles, std::size_t first) const {
  double mean = 0;
  for_each_stage(inputs, [&](const StageLaw& law, std::vector<std::byte> constants) {
    const Pass pass{.constants = std::move(constants), .random_key = random_key, .law = &law};
    mean = run_in_pieces(pass, particles, &particles, first, tally_column_, 1)[0];
    return std::vector<double>();
  });
  return mean;
}

std::vector<float> Routine::results(std::span<const float> inputs,
                                    const Particles& particles) const {
  const std::vector<float> values =
      for_each_stage(inputs, [&](const StageLaw& law, std::vector<std::byte> constants) {
        return run_in_pieces({.constants = std::move(constants), .law = &law}, particles, nullptr,
                             0, law.stage.first_averaged, law.stage.averages.size());
      });
  std::vector<float> wanted;
  wanted.reserve(results_.size());
  for (const NodeId id : results_) wanted.push_back(values[id]);
  return wanted;
}

}  // namespace motes::rule
