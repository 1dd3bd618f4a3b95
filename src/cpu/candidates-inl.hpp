// The search for the particles that may be neighbors of a block.
#if defined(MOTES_CANDIDATES) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_CANDIDATES
#undef MOTES_CANDIDATES
#else
#define MOTES_CANDIDATES
#endif

#include <limits>

#include "cpu/block-inl.hpp"
#include "cpu/compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// Candidates of one block, by one link and in one periodic image, in the grid's order.
struct Batch {
  /// After the last row come at least this many valid ones, so that a loop may read ahead.
  static constexpr std::size_t spare_rows = 8;

  const std::uint32_t* rows;
  std::uint32_t count;
  std::uint16_t block;
  std::int16_t link;
  PeriodicImage image;
};

/// Finds the candidates of each block, which are the particles within a link's reach of the block's
/// bounding box. It works in phases over several blocks: boxes, then the grid's runs, then sifting
/// those. The steps for one block each wait for the last, but those of many overlap.
class CandidateSearch {
 public:
  explicit CandidateSearch(const Job& job) : job_(job), is_spatial_(job.seen[2] != nullptr) {}

  HWY_NOINLINE void begin(std::span<const Block> blocks) {
    Box boxes[max_blocks];
    for (std::size_t k = 0; k < blocks.size(); ++k) boxes[k] = bounding_box(blocks[k]);
    queries_.clear();
    std::size_t runs = 0;
    const std::vector<Link>& links = job_.pass->links;
    for (std::size_t k = 0; k < blocks.size(); ++k) {
      const std::size_t layer = job_.layer_of(blocks[k].first);
      for (std::size_t number = 0; number < links.size(); ++number) {
        const Link& link = links[number];
        if (job_.layers->of(link.mover) != layer) continue;
        runs = job_.grid->append_runs(boxes[k], link.reach, job_.layers->of(link.neighbor),
                                      job_.bin_starts, runs_, runs);
        queries_.push_back({boxes[k], link.reach * link.reach * reach_margin::search_squared, runs,
                            static_cast<std::uint16_t>(k), static_cast<std::int16_t>(number)});
      }
    }
    next_query_ = next_run_ = next_batch_ = batch_count_ = 0;
  }

  /// Call it for each of the blocks in turn.
  template <class Meet>
  HWY_INLINE void for_each_batch(std::size_t block, const Meet& meet) {
    while (next_batch_ < batch_count_ || (is_spatial_ ? sift<3>() : sift<2>())) {
      if (batches_[next_batch_].block != block) return;
      meet(batches_[next_batch_++]);
    }
  }

  /// How many pairs all batches so far come to, if every lane counts.
  std::uint64_t pairs() const { return lanes * candidates_; }

 private:
  /// Sifting pauses when it has this many rows or batches, so that they stay in the nearest cache.
  static constexpr std::size_t enough_rows = 1024;
  static constexpr std::size_t enough_batches = 2 * max_blocks;
  /// It looks at this many rows at most before it checks that.
  static constexpr std::uint32_t max_piece = 256;

  /// One block's search by one link.
  struct Query {
    Box box;
    float reach2;
    std::size_t runs_end;
    std::uint16_t block;
    std::int16_t link;
  };

  HWY_INLINE Box bounding_box(Block block) const {
    Box box;
    for (std::size_t axis = 0; axis < (is_spatial_ ? 3 : 2); ++axis) {
      const auto place = block.load(Floats(), job_.in[axis]);
      box.min[axis] = hn::GetLane(hn::MinOfLanes(Floats(), place));
      box.max[axis] = hn::GetLane(hn::MaxOfLanes(Floats(), place));
    }
    return box;
  }

  /// Tells which particles of one periodic image are within reach of a query's box.
  template <std::size_t axes>
  struct Sieve {
    HWY_INLINE Sieve(const Job& job, const Query& query, Vec3 shift) : reach2(query.reach2) {
      constexpr float unbounded = std::numeric_limits<float>::max();
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < axes; ++axis) {
        const bool is_short = job.grid->short_period(axis) != 0;
        columns[axis] = job.seen[axis];
        low[axis] = is_short ? -unbounded : query.box.min[axis] - shift[axis];
        high[axis] = is_short ? unbounded : query.box.max[axis] - shift[axis];
      }
    }

    /// Writes those of the rows from `begin` to `end`, and returns the end of what it wrote.
    HWY_INLINE std::uint32_t* pass(std::uint32_t begin, std::uint32_t end,
                                   std::uint32_t* passed) const {
      const auto lane_numbers = hn::Iota(Integers(), 0);
      bits first = begin;
      auto left = hn::Set(Integers(), static_cast<std::int32_t>(end - begin));
      for (std::size_t row = begin; row < end; row += lanes) {
        real gap2;
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < axes; ++axis) {
          const real seen = hn::LoadU(Floats(), columns[axis] + row);
          const real gap = seen - min(max(seen, low[axis]), high[axis]);
          gap2 = axis == 0 ? gap * gap : gap2 + gap * gap;
        }
        const mask is_in_run{hn::RebindMask(Floats(), hn::Lt(lane_numbers, left))};
        const auto chosen = (gap2 <= reach2 && is_in_run).m;
        hn::StoreU(hn::Add(chosen_lanes(Floats(), chosen), first.v), Words(), passed);
        passed += hn::CountTrue(Floats(), chosen);
        first = first + uint{lanes};
        left = hn::Sub(left, hn::Set(Integers(), lanes));
      }
      return passed;
    }

    real low[axes];
    real high[axes];
    real reach2;
    const float* columns[axes];
  };

  /// Replaces the batches with the next ones, and returns whether there are any.
  template <std::size_t axes>
  HWY_NOINLINE bool sift() {
    next_batch_ = batch_count_ = 0;
    if (next_query_ == queries_.size()) return false;
    throw_if_canceled();
    Run* run = runs_.data() + next_run_;
    std::uint32_t* end = rows_;
    const std::uint32_t* const enough = rows_ + enough_rows;
    while (next_query_ < queries_.size() && end < enough && batch_count_ < enough_batches) {
      const Query& query = queries_[next_query_];
      const Run* const runs_end = runs_.data() + query.runs_end;
      const PeriodicImage image = run->image;
      const Sieve<axes> sieve(job_, query, job_.grid->shift_to(image));
      const std::uint32_t* const first = end;
      do {
        const Run rest = *run;
        if (HWY_LIKELY(rest.end <= rest.begin + max_piece)) {
          end = sieve.pass(rest.begin, rest.end, end);
          ++run;
        } else {
          run->begin += max_piece;
          end = sieve.pass(rest.begin, run->begin, end);
        }
      } while (run != runs_end && run->image == image && end < enough);
      const auto count = static_cast<std::uint32_t>(end - first);
      batches_[batch_count_] = {first, count, query.block, query.link, image};
      batch_count_ += count > 0 ? 1 : 0;
      next_query_ += run == runs_end ? 1 : 0;
    }
    std::fill_n(end, Batch::spare_rows, 0U);
    next_run_ = static_cast<std::size_t>(run - runs_.data());
    candidates_ += static_cast<std::size_t>(end - rows_);
    return batch_count_ > 0;
  }

  const Job& job_;
  bool is_spatial_;
  std::vector<Query> queries_;
  std::vector<Run> runs_;  ///< Of all queries; each has at least one.
  std::size_t next_query_ = 0;
  std::size_t next_run_ = 0;
  std::size_t next_batch_ = 0;
  std::size_t batch_count_ = 0;
  std::uint64_t candidates_ = 0;
  Batch batches_[enough_batches];
  std::uint32_t rows_[enough_rows + max_piece + lanes + Batch::spare_rows];
};

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
