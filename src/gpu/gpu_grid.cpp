#include "gpu/gpu_grid.hpp"

#include <algorithm>

namespace motes {
namespace {

constexpr std::size_t bins_per_scan_group = 4 * group_size;

/// Of counting or listing a particle, whose atomic operations wait for each other in a clump.
constexpr double binning_cost = 16;
/// Of comparing two rows of a bin.
constexpr double ranking_cost = 1.0 / 8;
/// Bins up to this size are gathered before the survey has arrived.
constexpr std::uint32_t ordinary_bin = 128;

}  // namespace

void GpuGrid::sort(GpuParticles& particles, const PassBlock& block, bool layered) {
  const auto scan_groups_for = [](std::size_t bins) { return bins / bins_per_scan_group + 1; };
  const std::size_t scan_groups = scan_groups_for(block.bins);
  // The bins of an open world grow with the count, and the stride leaves room for that.
  starts_.reserve(gl::word * (bins_per_scan_group + 1) *
                  scan_groups_for(std::max<std::size_t>(block.bins, particles.stride())));
  slots_.reserve(2 * gl::word * particles.stride());
  members_.reserve(gl::word * particles.stride());
  survey_buffer_.reserve(sizeof survey_);
  bind(Binding::source, particles.state());
  bind(Binding::target, particles.spare());
  bind(Binding::slots, slots_);
  bind(Binding::members, members_);
  bind_for_pairs();

  queue_.zero(starts_, gl::word * scan_groups * bins_per_scan_group);
  queue_.zero(survey_buffer_, sizeof survey_);
  queue_.run(shaders_.use("grid_count", layered), {.rows = block.count, .row_cost = binning_cost});
  const gl::Program& scan = shaders_.use("grid_scan");
  scan.set("of_totals", false);
  queue_.run(scan, {.rows = scan_groups * group_size, .row_cost = 8});
  scan.set("of_totals", true);
  queue_.run(scan, {.rows = group_size, .row_cost = static_cast<double>(scan_groups)});
  queue_.run(shaders_.use("grid_scatter", layered),
             {.rows = block.count, .row_cost = binning_cost + block.runs_per_particle()});
  gather(particles, block);
}

/// The first slice needs no survey, so it keeps the GPU busy while the host waits for that.
void GpuGrid::gather(GpuParticles& particles, const PassBlock& block) {
  const gl::Program& program = shaders_.use("grid_gather");
  const std::array first_turns{ordinary_bin};
  Workload work{.rows = block.count,
                .row_cost = 4 + static_cast<double>(particles.words()),
                .turn_cost = ranking_cost,
                .longest_loops = first_turns,
                .turns_per_slice = ordinary_bin};
  queue_.begin_reading(survey_buffer_, sizeof survey_);
  queue_.run(program, work);
  queue_.end_reading(sizeof survey_, &survey_);

  work.longest_loops = survey_.largest_bin;
  work.chunk_rows = block.chunk_rows;
  work.turns_per_slice = loop_length_;
  work.turns_done = ordinary_bin;
  queue_.run(program, work);
}

void GpuGrid::bind_for_pairs() {
  bind(Binding::starts, starts_);
  bind(Binding::survey, survey_buffer_);
}

Workload GpuGrid::pair_work(const PassBlock& block, double particle_cost,
                            std::size_t pair_cost) const {
  return {.rows = block.count,
          .row_cost = particle_cost + block.runs_per_particle(),
          .turn_cost = static_cast<double>(pair_cost),
          .longest_loops = survey_.most_candidates,
          .chunk_rows = block.chunk_rows,
          .turns_per_slice = divide_up(loop_length_, pair_cost)};
}

}  // namespace motes
