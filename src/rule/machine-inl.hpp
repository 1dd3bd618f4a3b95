// The machine of rule/code.hpp on Highway vectors.
#if defined(MOTES_RULE_MACHINE) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_RULE_MACHINE
#undef MOTES_RULE_MACHINE
#else
#define MOTES_RULE_MACHINE
#endif

#include "cpu/vector_dialect-inl.hpp"
#include "rule/stage_law.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

using rule::tile_size;

/// math.law on vectors.
struct RuleMath : Context {
  static HWY_INLINE bits bits_of(real value) { return hn::BitCast(Words(), value.v); }
  static HWY_INLINE real real_of(bits word) { return hn::BitCast(Floats(), word.v); }
  // Only x86's own instructions treat NaN and the two zeros as the comparison does.
  static constexpr bool is_x86 = HWY_TARGET <= HWY_SSSE3;
  static HWY_INLINE real smaller(real a, real b) {
    return is_x86 ? min(a, b) : select(a < b, a, b);
  }
  static HWY_INLINE real larger(real a, real b) { return is_x86 ? max(a, b) : select(a > b, a, b); }

#define precise
#include "rule/math.law"
#undef precise
};

/// What a program works on.
struct Machine {
  /// The ids of the particles in each vector of the tile.
  bits ids[tile_size];

  // While one vector of particles meets a tile of candidates:
  bits own_ids;
  mask is_neighbor[tile_size];
  mask is_chosen[tile_size];
  const std::uint32_t* candidates = nullptr;
  const float* pair_lanes = nullptr;
  std::size_t pair_stride = 0;

  real* memory = nullptr;
  const Job* job = nullptr;

  void execute(const rule::Instruction* next);

 private:
  void call(rule::Op function, std::uint32_t index);
  void choose(real* best);
};

// Repeats a statement for each vector k of the tile. Unrolled, the accumulator stays in registers.
#undef MOTES_EACH
#define MOTES_EACH(...) \
  _Pragma("GCC unroll 16") for (std::size_t k = 0; k < tile_size; ++k) __VA_ARGS__

// The two cases of an opcode that sets each x of the accumulator from itself and its operand y.
#undef MOTES_BINARY
#define MOTES_BINARY(opcode, result)                 \
  case static_cast<int>(rule::Opcode::opcode):       \
    MOTES_EACH({                                     \
      [[maybe_unused]] const real x = held[k];       \
      const real y = a[k];                           \
      held[k] = (result);                            \
    })                                               \
    break;                                           \
  case static_cast<int>(rule::Opcode::opcode) + 1: { \
    const real y = *a;                               \
    MOTES_EACH({                                     \
      [[maybe_unused]] const real x = held[k];       \
      held[k] = (result);                            \
    })                                               \
    break;                                           \
  }

#undef MOTES_CASE
#define MOTES_CASE(opcode) case static_cast<int>(rule::Opcode::opcode)

HWY_NOINLINE inline void Machine::execute(const rule::Instruction* next) {
  real* const cells = memory;
  real held[tile_size];
  MOTES_EACH(held[k] = 0.0f);
  for (;; ++next) {
    real* const a = cells + next->a;
    switch (static_cast<int>(next->opcode)) {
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
      MOTES_CASE(store) : MOTES_EACH(a[k].v = held[k].v);
      break;
      MOTES_CASE(square) : MOTES_EACH(held[k] = held[k] * held[k]);
      break;
      MOTES_CASE(negate) : MOTES_EACH(held[k] = -held[k]);
      break;
      MOTES_CASE(abs) : MOTES_EACH(held[k] = abs(held[k]));
      break;
      MOTES_CASE(floor) : MOTES_EACH(held[k] = floor(held[k]) + 0.0f);
      break;
      MOTES_CASE(sqrt) : MOTES_EACH(held[k] = sqrt(held[k]));
      break;
      MOTES_CASE(select) : {
        const real* b = cells + next->b;
        MOTES_EACH(held[k] = select(held[k] == 0.0f, b[k * next->b_step], a[k * next->a_step]));
        break;
      }
      MOTES_CASE(call) : MOTES_EACH(cells[k].v = held[k].v);
      call(static_cast<rule::Op>(next->a), next->b);
      MOTES_EACH(held[k] = cells[k]);
      break;
      MOTES_CASE(load_other) : {
        const float* column = job->input(next->a);
        MOTES_EACH(held[k] = column[candidates[k]]);
        break;
      }
      MOTES_CASE(load_coefficient) : {
        const float* first = pair_lanes + next->a * lanes;
        MOTES_EACH(held[k] = hn::Load(Floats(), first + job->species[candidates[k]] * pair_stride));
        break;
      }
      MOTES_CASE(accumulate) : {
        real total = *a;
        MOTES_EACH(total += only(is_neighbor[k], held[k]));
        a->v = total.v;
        break;
      }
      MOTES_CASE(accumulate_product) : {
        const real* b = cells + next->b;
        real total = *a;
        MOTES_EACH(total += only(is_neighbor[k], held[k] * b[k]));
        a->v = total.v;
        break;
      }
      MOTES_CASE(choose) : MOTES_EACH(cells[k].v = held[k].v);
      choose(a);
      MOTES_EACH(held[k] = cells[k]);
      break;
      MOTES_CASE(take) : {
        real taken = *a;
        MOTES_EACH(taken = select(is_chosen[k], held[k], taken));
        a->v = taken.v;
        break;
      }
      default: return;
    }
  }
}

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
