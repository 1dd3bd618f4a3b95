// The machine of rule/code.hpp on Highway vectors.
#if defined(MOTES_RULE_MACHINE) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_RULE_MACHINE
#undef MOTES_RULE_MACHINE
#else
#define MOTES_RULE_MACHINE
#endif

#include "cpu/pair_lanes-inl.hpp"
#include "rule/stage_law.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

using rule::tile_size;

/// math.law on vectors.
struct RuleMath : Context {
  static HWY_INLINE bits bits_of(real value) { return hn::BitCast(Words(), value.v); }
  static HWY_INLINE real real_of(bits word) { return hn::BitCast(Floats(), word.v); }
  static HWY_INLINE real smaller(real a, real b) { return min(a, b); }
  static HWY_INLINE real larger(real a, real b) { return max(a, b); }

#define precise
#include "rule/math.law"
#undef precise
};

// Repeats a statement for each vector k of the tile. Unrolled, the accumulator stays in registers.
#undef MOTES_EACH
#ifdef __clang__
// Clang cannot unroll a loop that a computed goto leads straight into, so something stands between.
#define MOTES_EACH(...) \
  __asm__ volatile(""); \
  _Pragma("unroll") for (std::size_t k = 0; k < tile_size; ++k) __VA_ARGS__
#else
#define MOTES_EACH(...) \
  _Pragma("GCC unroll 16") for (std::size_t k = 0; k < tile_size; ++k) __VA_ARGS__
#endif

HWY_INLINE void store_tile(const real* from, real* to) { MOTES_EACH(to[k].v = from[k].v); }

/// What a program works on.
struct Machine {
  /// The ids of the particles in each vector of the tile.
  bits ids[tile_size];

  // While one vector of particles meets a tile of candidates:
  bits own_ids;
  mask is_neighbor[tile_size];
  mask is_chosen[tile_size];
  const std::uint32_t* candidates = nullptr;
  PairLanes::Layout pairs;

  real* memory = nullptr;
  const Job* job = nullptr;

  void execute(const rule::Instruction* at);

 private:
  void call(rule::Op function, std::uint32_t index);
  void choose(real* best);

  HWY_INLINE real coefficient(std::size_t index, std::size_t k) const {
    return pairs.of(job->species[candidates[k]])[index];
  }

  template <bool has_factors>
  HWY_INLINE void add_neighbors(real& sum, const real* terms, const real* factors) const {
    real total = sum;
    MOTES_EACH(total += only(is_neighbor[k], has_factors ? terms[k] * factors[k] : terms[k]));
    sum.v = total.v;
  }

  HWY_INLINE void take_chosen(real& picked, const real* values) const {
    real taken = picked;
    MOTES_EACH(taken = select(is_chosen[k], values[k], taken));
    picked.v = taken.v;
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
// Each opcode ends with a jump of its own, which processors predict better than one shared switch.
#undef MOTES_NEXT
#define MOTES_NEXT goto* handlers[static_cast<std::size_t>((++at)->opcode)]

// The two handlers of an opcode that sets each x of the accumulator from itself and its operand y.
#undef MOTES_BINARY
#define MOTES_BINARY(opcode, result)           \
  opcode##_tile : {                            \
    const real* tile = cells + at->a;          \
    MOTES_EACH({                               \
      [[maybe_unused]] const real x = held[k]; \
      const real y = tile[k];                  \
      held[k] = (result);                      \
    })                                         \
    MOTES_NEXT;                                \
  }                                            \
  opcode##_single : {                          \
    const real y = cells[at->a];               \
    MOTES_EACH({                               \
      [[maybe_unused]] const real x = held[k]; \
      held[k] = (result);                      \
    })                                         \
    MOTES_NEXT;                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
/// In the order of `Opcode`.
#undef MOTES_HANDLERS
#define MOTES_HANDLERS \
  &&load_tile, &&load_single, &&add_tile, &&add_single, &&subtract_tile, &&subtract_single, \
  &&subtract_from_tile, &&subtract_from_single, &&multiply_tile, &&multiply_single, \
  &&divide_tile, &&divide_single, &&divide_into_tile, &&divide_into_single, \
  &&min_tile, &&min_single, &&min_reversed_tile, &&min_reversed_single, \
  &&max_tile, &&max_single, &&max_reversed_tile, &&max_reversed_single, \
  &&less_tile, &&less_single, &&greater_tile, &&greater_single, \
  &&less_equal_tile, &&less_equal_single, &&greater_equal_tile, &&greater_equal_single, \
  &&equal_tile, &&equal_single, &&not_equal_tile, &&not_equal_single, \
  &&store, &&square, &&negate, &&abs, &&floor, &&sqrt, &&select, &&call, &&load_other, \
  &&load_coefficient, &&multiply_coefficient, &&accumulate, &&accumulate_product, &&choose, \
  &&take, &&end
// clang-format on

// NOLINTBEGIN(modernize-loop-convert): the loops are those of MOTES_EACH.
HWY_NOINLINE inline void Machine::execute(const rule::Instruction* at) {
  static const void* const handlers[] = {MOTES_HANDLERS};
  static_assert(std::size(handlers) == static_cast<std::size_t>(rule::Opcode::end) + 1);
  real* const cells = memory;
  real held[tile_size];
  MOTES_EACH(held[k] = 0.0f);
  goto* handlers[static_cast<std::size_t>(at->opcode)];

  MOTES_BINARY(load, y)
  MOTES_BINARY(add, x + y)
  MOTES_BINARY(subtract, x - y)
  MOTES_BINARY(subtract_from, y - x)
  MOTES_BINARY(multiply, x * y)
  MOTES_BINARY(divide, x / y)
  MOTES_BINARY(divide_into, y / x)
  MOTES_BINARY(min, RuleMath::smaller(x, y))
  MOTES_BINARY(min_reversed, RuleMath::smaller(y, x))
  MOTES_BINARY(max, RuleMath::larger(x, y))
  MOTES_BINARY(max_reversed, RuleMath::larger(y, x))
  MOTES_BINARY(less, only(x < y, 1.0f))
  MOTES_BINARY(greater, only(x > y, 1.0f))
  MOTES_BINARY(less_equal, only(x <= y, 1.0f))
  MOTES_BINARY(greater_equal, only(x >= y, 1.0f))
  MOTES_BINARY(equal, only(x == y, 1.0f))
  MOTES_BINARY(not_equal, select(x == y, 0.0f, 1.0f))
store:
  store_tile(held, cells + at->a);
  MOTES_NEXT;
square:
  MOTES_EACH(held[k] = held[k] * held[k]);
  MOTES_NEXT;
negate:
  MOTES_EACH(held[k] = -held[k]);
  MOTES_NEXT;
abs:
  MOTES_EACH(held[k] = abs(held[k]));
  MOTES_NEXT;
floor:
  MOTES_EACH(held[k] = floor(held[k]) + 0.0f);
  MOTES_NEXT;
sqrt:
  MOTES_EACH(held[k] = sqrt(held[k]));
  MOTES_NEXT;
select:
  MOTES_EACH(held[k] = select(held[k] == 0.0f, cells[at->b + k * at->b_step],
                              cells[at->a + k * at->a_step]));
  MOTES_NEXT;
call:
  store_tile(held, cells);
  call(static_cast<rule::Op>(at->a), at->b);
  MOTES_EACH(held[k] = cells[k]);
  MOTES_NEXT;
load_other:
  MOTES_EACH(held[k] = job->input(at->a)[candidates[k]]);
  MOTES_NEXT;
load_coefficient:
  MOTES_EACH(held[k] = coefficient(at->a, k));
  MOTES_NEXT;
multiply_coefficient:
  MOTES_EACH(held[k] = held[k] * coefficient(at->a, k));
  MOTES_NEXT;
accumulate:
  add_neighbors<false>(cells[at->a], held, nullptr);
  MOTES_NEXT;
accumulate_product:
  add_neighbors<true>(cells[at->a], held, cells + at->b);
  MOTES_NEXT;
choose:
  store_tile(held, cells);
  choose(cells + at->a);
  MOTES_EACH(held[k] = cells[k]);
  MOTES_NEXT;
take:
  take_chosen(cells[at->a], held);
  MOTES_NEXT;
end:;
}
// NOLINTEND(modernize-loop-convert)

/// The last argument is in the first tile, and the others follow it in order.
HWY_NOINLINE HWY_FLATTEN inline void Machine::call(rule::Op function, std::uint32_t index) {
  using rule::Op;
  RuleMath math{};
  const auto low_key = static_cast<uint>(job->pass->random_key);
  const auto high_key = static_cast<uint>(job->pass->random_key >> 32U);
  const real* first = memory + tile_size;
  for (std::size_t k = 0; k < tile_size; ++k, ++first) {
    real& last = memory[k];
    switch (function) {
      case Op::id: last = to_real(ids[k]); break;
      case Op::other_id: last = to_real(job->ids[candidates[k]]); break;
      case Op::random: last = math.rule_random(ids[k], index, low_key, high_key); break;
      case Op::pair_random:
        last = math.rule_pair_random(own_ids, job->ids[candidates[k]], low_key, high_key);
        break;
      case Op::table:
        last = hn::GatherIndex(Floats(), job->pass->table->values.data(),
                               hn::ConvertTo(Integers(), last.v));
        break;
      case Op::exp: last = math.rule_exp(last); break;
      case Op::log: last = math.rule_log(last); break;
      case Op::tanh: last = math.rule_tanh(last); break;
      case Op::sin: last = math.rule_sin(last); break;
      case Op::cos: last = math.rule_cos(last); break;
      case Op::pow: last = math.rule_pow(*first, last); break;
      case Op::atan2: last = math.rule_atan2(*first, last); break;
      case Op::plane_noise:
        last = math.rule_plane_noise(*first, first[tile_size], first[2 * tile_size], last);
        break;
      default:
        last = math.rule_space_noise(*first, first[tile_size], first[2 * tile_size],
                                     first[3 * tile_size], last);
    }
  }
}

/// The keys are in the first tile. `best` holds the least key so far, and then the bits of its id.
HWY_NOINLINE inline void Machine::choose(real* best) {
  real best_key = best[0];
  auto best_id = hn::BitCast(Integers(), best[1].v);
  for (std::size_t k = 0; k < tile_size; ++k) {
    const auto id = hn::Set(Integers(), static_cast<std::int32_t>(job->ids[candidates[k]]));
    const mask is_older{hn::RebindMask(Floats(), hn::Lt(id, best_id))};
    const real key = memory[k];
    is_chosen[k] = is_neighbor[k] && (key < best_key || (key == best_key && is_older));
    best_key = select(is_chosen[k], key, best_key);
    best_id = hn::IfThenElse(hn::RebindMask(Integers(), is_chosen[k].m), id, best_id);
  }
  best[0] = best_key;
  best[1] = hn::BitCast(Floats(), best_id);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
