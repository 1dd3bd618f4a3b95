#pragma once

#include "app/panels/matrix_grid.hpp"
#include "app/panels/param_editor.hpp"
#include "app/session/session.hpp"

namespace motes {

/// The editor of a matrix parameter: the grid, the selected value, the force of a pair against its
/// distance, and the buttons that work on the whole.
class MatrixEditor {
 public:
  void set_row_hook(const ParamEditor::RowHook& hook) { numbers_.row_hook = hook; }

  void edit(Session& session, const Param& param);
  /// Draws nothing unless it has been enlarged.
  void draw_window(Session& session, const Param& param);

 private:
  void edit_grid(Session& session, const Param& param, float side);
  void edit_selection(Session& session, const Param& param, const Matrix& matrix, MatrixPart part);
  void edit_species(Session& session, std::size_t species);
  void plot_pair(const Session& session) const;
  void buttons(Session& session, const Param& param);

  MatrixGrid grid_;
  ParamEditor numbers_;
  Range range_;
  bool enlarged_ = false;
};

}  // namespace motes
