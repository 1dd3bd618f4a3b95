#pragma once

#include "motes/law.hpp"
#include "rule/formula.hpp"
#include "rule/routine.hpp"

/// The law `formula`, whose pull the user types in the rule language.
namespace motes::life {

/// The typed pull by itself, for the plot. Where it is not finite, it counts as zero.
class PullFormula {
 public:
  /// Throws rule::TextError.
  explicit PullFormula(const Params& params);

  double operator()(double r, double a, double radius, double core_radius) const;

 private:
  rule::Formula formula_;
};

/// Adds the pair forces to the velocities. The rest of a step is left to life.law.
class FormulaForce {
 public:
  explicit FormulaForce(const Params& params);

  /// `pass` has the links and the world.
  void apply(Pass pass, PassRunner& runner, ParticleStore& particles) const;

 private:
  rule::Routine routine_;
  std::shared_ptr<const LawTable> table_;
  std::vector<float> inputs_;
};

}  // namespace motes::life
