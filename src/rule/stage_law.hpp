#pragma once

#include <string>

#include "cpu/job.hpp"
#include "rule/code.hpp"

namespace motes::rule {

/// A stage as the drivers run it. Its kernels find the rest through `Job::law`, and its inputs are
/// the constants of the pass.
struct StageLaw : Law {
  StageLaw(Stage planned, std::span<const Node> uniforms, Layout columns);
  StageLaw(const StageLaw&) = delete;  // The base points into the strings.
  StageLaw& operator=(const StageLaw&) = delete;

  static const StageLaw& of(const Job& job) { return static_cast<const StageLaw&>(*job.law); }
  static float input(const Job& job, std::size_t index) {
    float value = 0;
    std::memcpy(&value, &job.pass->constants[index * sizeof value], sizeof value);
    return value;
  }

  Stage stage;
  Layout layout;
  Code code;
  std::string glsl;
  std::string glsl_sum_fields;
  std::size_t shader_cost = 0;
};

/// One particle and one neighbor at a time, straight from the stage's nodes.
std::uint64_t reference_stage_kernel(const Job& job, std::size_t begin, std::size_t end);

/// Runs the stage's `Code` on the vectors of an instruction set.
Kernel vector_stage_kernel(std::int64_t highway_target);

}  // namespace motes::rule
