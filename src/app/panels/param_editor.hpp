#pragma once

#include <functional>
#include <optional>

#include "app/ui/fields.hpp"
#include "motes/params.hpp"

namespace motes {

/// Makes the rows of the side panel from the parameters' declarations, for every kind but matrices.
class ParamEditor {
 public:
  /// Is called at the start of each row with its path, and returns whether a track drives that.
  using RowHook = std::function<bool(const std::string& path)>;

  RowHook row_hook;

  /// Calls the hook, for a row that is put together by the caller.
  void begin_row(const std::string& path) { is_driven_ = row_hook && row_hook(path); }

  /// Returns the new value if the user edited it. It is not validated. A reset goes back to
  /// `baseline`. A `removable` item of a list is null once it is removed.
  std::optional<Value> edit(const Param& param, const Value& value, const Value& baseline,
                            bool removable = false);

  /// Ends a row with a reset button if the value differs from the baseline. Returns whether
  /// pressed.
  static bool reset_button(const Param& param, const Value& value, const Value& baseline);

  /// Draws a row's label, and returns the width that is left for its control.
  static float label(const Param& param);

  /// Where the labels end, from the left edge of the window.
  static float label_end();

  /// A slider and a field. `baseline` decides the slider's range if the declared one does not suit.
  std::optional<Value> edit_number(const Param& param, double value, double baseline, float width);

 private:
  std::optional<Value> edit_plain(const Param& param, const Value& value, const Value& baseline,
                                  float width);
  std::optional<Value> edit_typed(const Param& param, double value, float width);
  std::optional<Value> edit_list(const Param& param, const Value& value, const Value& baseline);
  std::optional<Value> edit_record(const Param& param, const Value& value, const Value& baseline);

  ui::NumberFields fields_;
  std::optional<double> dragged_;  ///< A value that restarts the scene, until its slider is let go.
  ImGuiID dragged_slider_ = 0;
  bool is_driven_ = false;  ///< Of the present row.
};

}  // namespace motes
