// Runs a stage on vectors. As in the compiled laws, each lane holds its own particle and meets the
// candidates in the grid's order, so no sum depends on the width of a vector.
#include <bit>
#include <limits>

#include "cpu/dispatch.hpp"
#include "rule/stage_law.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rule/vector_stage.cpp"
#include <hwy/foreach_target.h>

#include "cpu/candidates-inl.hpp"
#include "cpu/pair_lanes-inl.hpp"
#include "rule/machine-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {
namespace {

using rule::Code;

class VectorStage {
  static_assert(tile_size <= max_blocks && tile_size <= Batch::spare_rows + 1);

 public:
  explicit VectorStage(const Job& job)
      : pairs_(job),
        search_(job),
        job_(job),
        law_(rule::StageLaw::of(job)),
        code_(law_.code),
        memory_(hwy::AllocateAligned<real>(code_.cells)) {
    machine_.memory = memory_.get();
    machine_.job = &job;
    machine_.pairs = pairs_.layout();
    for (const auto& [cell, word] : code_.constants) memory_[cell] = std::bit_cast<float>(word);
    for (const auto& [cell, index] : code_.inputs)
      memory_[cell] = rule::StageLaw::input(job, index);
  }

  std::uint64_t sweep(std::size_t begin, std::size_t end) {
    BlockCutter cutter(job_, begin, end, law_.stage.has_pairs);
    while (const std::size_t count = cutter.cut(blocks_)) update_tile(count);
    return search_.pairs();
  }

 private:
  void update_tile(std::size_t count) {
    for (std::size_t k = count; k < tile_size; ++k) blocks_[k] = blocks_[0];
    for (std::size_t k = 0; k < tile_size; ++k)
      machine_.ids[k] = blocks_[k].load(Words(), job_.ids);
    for (const auto& [cell, column] : code_.reads) {
      const float* values = job_.input(column);
      for (std::size_t k = 0; k < tile_size; ++k)
        memory_[cell + k] = blocks_[k].load(Floats(), values);
    }
    if (law_.stage.has_pairs) {
      search_.begin({blocks_, count});
      machine_.execute(code_.before_loop.data());
      for (std::size_t k = 0; k < tile_size; ++k) {
        if (k < count) loop_over_neighbors(k);
        for (const auto& [tile, single] : code_.totals) memory_[tile + k] = memory_[single];
      }
    }
    machine_.execute(code_.after_loop.data());
    for (const auto& [cell, column] : code_.writes) {
      float* values = job_.output(column);
      for (std::size_t k = 0; k < count; ++k) blocks_[k].store(memory_[cell + k], values);
    }
  }

  void loop_over_neighbors(std::size_t k) {
    const Block block = blocks_[k];
    for (const auto& [tile, single] : code_.invariants) memory_[single] = memory_[tile + k];
    for (const auto& [tile, single] : code_.totals) memory_[single] = 0.0f;
    for (const rule::Cell cell : code_.ranks) {
      memory_[cell] = std::numeric_limits<float>::infinity();
      memory_[cell + 1] = RuleMath::real_of(uint{std::numeric_limits<std::int32_t>::max()});
    }
    machine_.own_ids = machine_.ids[k];
    own_rows_ = hn::Min(hn::Iota(Words(), static_cast<uint>(block.first)),
                        hn::Set(Words(), static_cast<uint>(block.first + block.size - 1)));
    if (code_.reads_coefficients) pairs_.begin_block(block);
    for (std::size_t axis = 0; axis < law_.layout.dimensions; ++axis)
      to_origin_[axis] = 0.0f - real(block.load(Floats(), job_.in[axis]));
    search_.for_each_batch(k, [this](const Batch& batch) HWY_ATTR { meet(batch); });
  }

  HWY_INLINE void meet(const Batch& batch) {
    pairs_.prepare_for({batch.rows, batch.count});
    const bool is_plain = batch.image == PeriodicImage{} && !job_.grid->has_short_period();
    if (law_.layout.dimensions == 2)
      return is_plain ? meet_tiles<2, true>(batch) : meet_tiles<2, false>(batch);
    return is_plain ? meet_tiles<3, true>(batch) : meet_tiles<3, false>(batch);
  }

  template <std::size_t axes, bool is_plain>
  HWY_NOINLINE void meet_tiles(const Batch& batch) {
    const std::size_t count = batch.count;
    const Vec3 shift = job_.grid->shift_to(batch.image);
    const real reach2 = rule::StageLaw::input(job_, 0);
    const auto positions = job_.seen;
    const bool reads_distances = code_.reads_distances;
    const bool reads_inverse_distances = code_.reads_inverse_distances;
    real* const cells = memory_.get();
    for (std::size_t first = 0; first < count; first += tile_size) {
      const std::uint32_t* rows = batch.rows + first;
      real closest = 1.0f;
#pragma GCC unroll 16
      for (std::size_t k = 0; k < tile_size; ++k) {
        const std::uint32_t row = rows[k];
        real distance2;
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < axes; ++axis) {
          // In this order of operations, the two of a pair get exactly opposite offsets.
          real offset = positions[axis][row] + to_origin_[axis];
          if constexpr (!is_plain)
            offset = minimum_image(offset + shift[axis], job_.grid->short_period(axis));
          cells[Code::offsets + axis * tile_size + k].v = offset.v;
          distance2 = axis == 0 ? offset * offset : distance2 + offset * offset;
        }
        // A particle is no neighbor of itself.
        const mask is_self{hn::RebindMask(Floats(), hn::Eq(own_rows_.v, bits(row).v))};
        distance2 = select(is_self, reach2, distance2);
        cells[Code::distances2 + k].v = distance2.v;
        if (reads_distances) {
          const real distance = sqrt(distance2);
          cells[Code::distances + k].v = distance.v;
          if (reads_inverse_distances) cells[Code::inverse_distances + k].v = (1.0f / distance).v;
        }
        machine_.is_neighbor[k] = distance2 < reach2;
        closest = min(closest, distance2);
      }
      for (std::size_t k = count - first; k < tile_size; ++k)
        machine_.is_neighbor[k] = {hn::FirstN(Floats(), 0)};
      machine_.candidates = rows;
      const bool all_apart = hn::AllTrue(Floats(), (closest > 0.0f).m);
      machine_.execute(all_apart ? code_.loop.data() : code_.careful_loop.data());
    }
  }

  Machine machine_;
  real to_origin_[3];  ///< From the block's particles.
  bits own_rows_;
  PairLanes pairs_;
  CandidateSearch search_;
  const Job& job_;
  const rule::StageLaw& law_;
  const Code& code_;
  hwy::AlignedFreeUniquePtr<real[]> memory_;
  Block blocks_[tile_size]{};
};

std::uint64_t stage_kernel(const Job& job, std::size_t begin, std::size_t end) {
  return VectorStage(job).sweep(begin, end);
}

}  // namespace
}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {

HWY_EXPORT(stage_kernel);

Kernel rule::vector_stage_kernel(std::int64_t highway_target) {
  return function_for(HWY_DISPATCH_TABLE(stage_kernel), highway_target);
}

}  // namespace motes
#endif
