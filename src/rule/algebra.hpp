#pragma once

#include <set>

#include "rule/form.hpp"

namespace motes::rule {

/// A number in a form. Its operators add nodes to that form, exactly as they are written.
struct Number {
  Form* form = nullptr;
  NodeId id = 0;

  const Node& node() const { return (*form)[id]; }
  Number constant(float value) const { return {form, form->constant(value)}; }
};

template <class... Numbers>
Number apply(Op op, Number first, Numbers... rest) {
  return {first.form, first.form->add(op, {first.id, rest.id...})};
}

inline Number operator+(Number a, Number b) { return apply(Op::add, a, b); }
inline Number operator-(Number a, Number b) { return apply(Op::subtract, a, b); }
inline Number operator*(Number a, Number b) { return apply(Op::multiply, a, b); }
inline Number operator/(Number a, Number b) { return apply(Op::divide, a, b); }
inline Number operator-(Number a) { return apply(Op::negate, a); }
inline Number operator+(Number a, float b) { return a + a.constant(b); }
inline Number operator-(float a, Number b) { return b.constant(a) - b; }
inline Number operator*(float a, Number b) { return b.constant(a) * b; }
inline Number operator/(float a, Number b) { return b.constant(a) / b; }
inline Number less(Number a, Number b) { return apply(Op::less, a, b); }
inline Number select(Number condition, Number yes, Number no) {
  return apply(Op::select, condition, yes, no);
}
inline Number clamp(Number x, Number low, Number high) {
  return apply(Op::min, apply(Op::max, x, low), high);
}
/// 1 or 0.
Number is_finite(Number x);

/// A value of the language: one number, or a vector of two or three.
class Quantity {
 public:
  Quantity() = default;
  Quantity(Number number) { push_back(number); }

  void push_back(Number part) { parts_.at(size_++) = part; }
  std::size_t size() const { return size_; }
  bool is_vector() const { return size_ > 1; }
  Number& operator[](std::size_t axis) { return parts_.at(axis); }
  Number operator[](std::size_t axis) const { return parts_.at(axis); }
  const Number* begin() const { return parts_.data(); }
  const Number* end() const { return parts_.data() + size_; }
  Scope scope() const;

 private:
  std::array<Number, 3> parts_{};
  std::size_t size_ = 0;
};

/// The quantity of `size` parts that `part(axis)` gives.
template <class Part>
Quantity by_axis(std::size_t size, const Part& part) {
  Quantity result;
  for (std::size_t axis = 0; axis < size; ++axis) result.push_back(part(axis));
  return result;
}

Number dot(const Quantity& a, const Quantity& b);
Quantity select(Number condition, const Quantity& yes, const Quantity& no);

/// The operations that are not computed as they are written. Each rewrite changes rounding, so
/// rules' hashes depend on all of this; docs/architecture.md lists them.
class Algebra {
 public:
  explicit Algebra(std::size_t dimensions) : dimensions_(dimensions) {}
  Algebra(const Algebra&) = delete;  // Numbers point at the form.
  Algebra& operator=(const Algebra&) = delete;

  const Form& form() const { return form_; }
  std::size_t dimensions() const { return dimensions_; }
  Number constant(float value) { return {&form_, form_.constant(value)}; }
  Number leaf(Op op, Scope scope, std::size_t index = 0) {
    return {&form_, form_.leaf(op, scope, index)};
  }

  /// `d`, `r` and `e`.
  Quantity offset();
  Number distance();
  Quantity direction();

  Quantity product(const Quantity& value, Number factor);
  Quantity quotient(const Quantity& value, Number divisor);
  Number floor(Number x);
  Number power(Number base, Number exponent);
  Number length(const Quantity& vector);

  Quantity sum(const Quantity& term);

 private:
  Number distance2() { return leaf(Op::distance2, Scope::pair); }
  /// Whether it changes smoothly with the neighbor's place, and so is not meant to be whole.
  bool is_continuous(Number x);

  Form form_;
  std::size_t dimensions_;
  std::vector<bool> continuous_;
  std::set<NodeId> lengths_;
  /// The dividend and divisor of each product that stands for a quotient.
  std::map<NodeId, std::pair<Number, Number>> quotients_;
};

}  // namespace motes::rule
