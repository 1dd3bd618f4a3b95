#pragma once

#include "app/panels/param_editor.hpp"
#include "app/session/session.hpp"
#include "lab/experiment.hpp"

namespace motes {

/// The rows in which the user sets up an experiment on the present scene.
class ExperimentForm {
 public:
  ExperimentForm();

  /// Returns false if the scene has no slider or no measure.
  bool draw(Session& session);
  /// Throws InputError if the entries do not fit the scene.
  Experiment experiment_on(Scene scene) const;
  const std::string& measure() const { return measure_; }

 private:
  void choose_slider(const Param& slider, const Params& params);
  void edit_entry(Session& session, const char* key);

  std::string model_name_;
  std::string slider_;
  std::string measure_;
  Params entries_;
  ParamEditor editor_;
};

}  // namespace motes
