#include "app/panels/matrix_editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "io/matrix_text.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"

namespace motes {
namespace {

using namespace ui;

const Species& species_of(const Session& session) {
  return motes::species_of(session.model().info());
}

/// A matrix whose default is empty is an option, such as a radius for each pair.
bool is_optional(const Param& param) {
  return param.initial.list().empty() && param.role != Param::Role::species_matrix;
}

/// A new value of the matrix's present size, or for an empty one with a row for each species.
Value generated(const Session& session, const Param& param) {
  const Params& params = session.params();
  const std::size_t rows = params[param.key].list().size();
  const std::size_t side = rows > 0 ? rows : species_count_in(params);
  return species_of(session).generate(params, param.key, side, fresh_random()).value();
}

Matrix mutated(const Matrix& matrix, Range range) {
  Random random = fresh_random();
  return Matrix::of(matrix.side(), [&](std::size_t i, std::size_t j) {
    const double moved = matrix(i, j) + (range.max - range.min) * random.between(-0.06f, 0.06f);
    return rounded(
        std::clamp(moved, std::min(range.min, matrix(i, j)), std::max(range.max, matrix(i, j))), 3);
  });
}

}  // namespace

void MatrixEditor::edit(Session& session, const Param& param) {
  ImGui::PushID(param.key.c_str());
  if (is_optional(param)) {
    ParamEditor::label(param);
    if (bool on = !session.params()[param.key].list().empty(); toggle("used", on)) {
      session.set({{param.key, on ? generated(session, param) : Value::List()}});
    }
    tooltip(param.label, param.help);
  }
  if (enlarged_) {
    if (ImGui::Button("Bring the matrix back here", {ImGui::GetContentRegionAvail().x, 0}))
      enlarged_ = false;
  } else {
    edit_grid(session, param, ImGui::GetContentRegionAvail().x);
  }
  ImGui::PopID();
}

void MatrixEditor::draw_window(Session& session, const Param& param) {
  if (session.params()[param.key].list().empty()) enlarged_ = false;
  if (!enlarged_) return;
  const float side = std::clamp(ImGui::GetIO().DisplaySize.y - px(370), px(300), px(700));
  ImGui::SetNextWindowPos({px(12), px(56)}, ImGuiCond_Appearing);
  ImGui::SetNextWindowSizeConstraints({side + px(28), 0},
                                      {side + px(28), ImGui::GetIO().DisplaySize.y - px(90)});
  if (ImGui::Begin(param.label.c_str(), &enlarged_,
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse)) {
    edit_grid(session, param, ImGui::GetContentRegionAvail().x);
  }
  ImGui::End();
}

void MatrixEditor::edit_grid(Session& session, const Param& param, float side) {
  Matrix matrix(session.params()[param.key]);
  std::vector<Color> colors = species_of(session).shown_colors(session.params());
  if (matrix.side() == 0) return;
  // The matrix may not be about species, or an edit of their number may still be on its way.
  if (colors.size() != matrix.side())
    colors = species_of(session).default_colors(session.params(), matrix.side());
  // A typed value belongs to the cell that was selected before the click that ends the typing.
  const MatrixPart selected = grid_.selected;
  // The range follows the largest cell, which must not move the slider under a drag.
  if (!ImGui::IsAnyItemActive() || range_.min == range_.max)
    range_ = species_of(session).default_range(session.params(), param.key);
  if (grid_.edit(matrix, colors, range_, side)) {
    session.set({{param.key, matrix.value()}});
  }
  edit_selection(session, param, matrix, selected);
  plot_pair(session);
  buttons(session, param);
}

void MatrixEditor::edit_selection(Session& session, const Param& param, const Matrix& matrix,
                                  MatrixPart part) {
  Param entry = param.parts[0];
  entry.key = param.key;
  entry.slider = range_;
  entry.help =
      param.help +
      " Drag a cell, or click it and turn the wheel. A dot stands for its whole row or column.";
  if (part.row && part.column) {
    entry.label = fmt::format("{} toward {}", *part.row + 1, *part.column + 1);
  } else {
    entry.label =
        part.row ? fmt::format("{} toward all", *part.row + 1)
                 : (part.column ? fmt::format("All toward {}", *part.column + 1) : "All pairs");
  }
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < matrix.cells().size(); ++i) {
    if (!part.holds(i / matrix.side(), i % matrix.side())) continue;
    sum += matrix.cells()[i];
    ++count;
  }
  // A track drives one cell or the whole matrix, but no row or column.
  numbers_.begin_row(part.row && part.column
                         ? fmt::format("{}[{}][{}]", param.key, *part.row, *part.column)
                         : param.key);
  if (const auto typed = numbers_.edit_number(entry, rounded(sum / std::max(count, 1.0), 12), 0,
                                              ParamEditor::label(entry))) {
    session.attempt_edit({entry}, [&] {
      const double value = entry.validated(*typed).number();
      const auto entries = [&](std::size_t i, std::size_t j) {
        return part.holds(i, j) ? value : matrix(i, j);
      };
      session.set({{param.key, Matrix::of(matrix.side(), entries).value()}});
    });
  }
  if (ParamEditor::reset_button(param, session.params()[param.key],
                                session.baseline()[param.key])) {
    session.set({{param.key, session.baseline()[param.key]}});
  }
  if (part.row.has_value() != part.column.has_value())
    edit_species(session, part.row ? *part.row : part.column.value_or(0));
}

void MatrixEditor::edit_species(Session& session, std::size_t species) {
  const std::vector<Color> colors = species_of(session).shown_colors(session.params());
  const ParamTable& table = session.params().table();
  if (species >= colors.size() || find_role(table, Param::Role::species_colors) == nullptr) return;
  ImGui::PushID("species");
  ParamEditor::label(
      {.label = fmt::format("Species {}", species + 1), .help = "Change its color, or remove it."});
  if (Color tint = colors[species];
      color_swatch("color", tint, {px(48), ImGui::GetFrameHeight()})) {
    session.set({recolored(session.model().info(), session.params(), species, tint)});
  }
  if (colors.size() > 1) {
    ImGui::SameLine();
    if (ImGui::Button("Remove")) session.send(RemoveSpecies{species});
    tooltip("Remove this species", "Its particles join the others.");
  }
  ImGui::PopID();
}

void MatrixEditor::plot_pair(const Session& session) const {
  const MatrixPart part = grid_.hovered.value_or(grid_.selected);
  const std::size_t mover = part.row.value_or(part.column.value_or(0));
  const std::size_t neighbor = part.column.value_or(mover);
  // The frame's parameters are settled, so all of its matrices have one size.
  const Params& params = session.frame().params;
  const std::vector<Color> colors = species_of(session).shown_colors(params);
  const std::size_t last = colors.size() - 1;
  const Species::ForceCurve force =
      species_of(session).force_curve(params, std::min(mover, last), std::min(neighbor, last));
  if (force.points.empty()) return;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, px(76));
  ImGui::Dummy(size);
  if (std::max(mover, neighbor) > last) return;

  const std::vector<Vec3>& curve = force.points;
  const Range range = force.range;
  const float middle = corner.y + size.y / 2;
  const auto place = [&](Vec3 point) {
    const float height = std::clamp(point.y / static_cast<float>(range.max), -1.1f, 1.1f);
    return ImVec2(corner.x + px(6) + point.x / curve.back().x * (size.x - px(12)),
                  middle - height * (size.y / 2 - px(8)));
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, color::raised, px(5));
  canvas.AddLine({corner.x, middle}, {corner.x + size.x, middle}, color::hovered);
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const float sign = curve[i].y + curve[i - 1].y;
    const ImU32 tint =
        sign == 0 ? color::dim : matrix_tint(sign > 0 ? range.max : range.min, range);
    canvas.AddLine(place(curve[i - 1]), place(curve[i]), tint, px(2));
  }
  const ScopedFont small(Font::small);
  const std::string reach = fmt::format("distance, up to {:.3g}", curve.back().x);
  canvas.AddText(
      corner + ImVec2((size.x - ImGui::CalcTextSize(reach.c_str()).x) / 2, size.y - px(17)),
      color::dim, reach.c_str());
  canvas.AddCircleFilled(corner + ImVec2(px(11), px(11)), px(4), packed(colors[mover]));
  canvas.AddText(corner + ImVec2(px(20), px(3)), color::dim, "reacts to");
  canvas.AddCircleFilled(corner + ImVec2(px(29) + ImGui::CalcTextSize("reacts to").x, px(11)),
                         px(4), packed(colors[neighbor]));
}

void MatrixEditor::buttons(Session& session, const Param& param) {
  const Params& params = session.params();
  const Range range = species_of(session).default_range(params, param.key);
  const auto matrix = [&] { return Matrix(params[param.key]); };
  const auto set = [&](const Value& value) { session.set({{param.key, value}}); };

  const float width =
      std::floor((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3);
  int made = 0;
  const auto button = [&](const std::string& label, const char* help) {
    if (made % 3 != 0) ImGui::SameLine();
    ++made;
    const bool pressed =
        made == 1 ? primary_button(label.c_str(), width) : ImGui::Button(label.c_str(), {width, 0});
    tooltip(help);
    return pressed;
  };
  if (button("Randomize", "New values from the generator.")) set(generated(session, param));
  if (button("Mutate", "Change every value a little.")) set(mutated(matrix(), range).value());
  if (button("Symmetrize", "Make each pair of species act on each other equally."))
    set(matrix().symmetrized().value());
  if (button("Transpose", "Swap the rows and the columns.")) set(matrix().transposed().value());
  if (range.min < 0) {
    if (button("Negate", "Turn pulls into pushes, and pushes into pulls."))
      set(matrix().negated().value());
    if (button("Zero", "Set every value to zero.")) set(Matrix(matrix().side()).value());
  }
  if (button(std::string(icon::copy) + " Copy", "Copy the matrix as text for a spreadsheet.")) {
    ImGui::SetClipboardText(matrix_text(matrix()).c_str());
    session.notices().add(Notices::Tone::done, "The matrix is on the clipboard");
  }
  if (button(std::string(icon::paste) + " Paste", "Take a square of numbers from the clipboard.")) {
    const char* pasted = ImGui::GetClipboardText();
    session.attempt("Could not paste a matrix",
                    [&] { set(parse_matrix_text(pasted != nullptr ? pasted : "").value()); });
  }
  if (button(std::string(icon::enlarge) + (enlarged_ ? " Dock" : " Enlarge"),
             "Edit it in a larger window of its own."))
    enlarged_ = !enlarged_;
}

}  // namespace motes
