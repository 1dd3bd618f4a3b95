#pragma once

#include "app/desktop/actions.hpp"
#include "app/panels/look_shelf.hpp"

namespace motes {

/// The side panel's other page: all that changes only the picture, laid out alike for every model.
class LookPanel {
 public:
  /// The model's parameters in this group belong here.
  static constexpr const char* group = "Look";

  /// `draw_row` makes one parameter's row. `frame` is the part of the window that a picture holds.
  std::optional<Action> draw(Session& session, Size frame,
                             const std::function<void(const Param&)>& draw_row);
  /// The title of the section that has a parameter of `group`.
  static std::string section_of(const Param& param, const ModelInfo& model);
  const std::vector<NamedLook>& looks() { return shelf_.looks(); }

 private:
  LookShelf shelf_;
};

/// An edit of the look together with what it needs to look right: a palette for paper brings a pale
/// background, and that brings ink.
std::vector<Change> with_suitable_background(const Params& params, const Change& change);

}  // namespace motes
