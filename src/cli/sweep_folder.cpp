#include "cli/sweep_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/folders.hpp"
#include "io/png.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"
#include "lab/summary.hpp"
#include "studio/contact_sheet.hpp"

namespace motes {
namespace {

bool exists_at(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::string read_part(const Path& path) {
  return about(path.string(), [&] { return read_file(path, 4 * max_preset_bytes); });
}

}  // namespace

SweepFolder::SweepFolder(const SweepPlan& plan) : plan_(plan) {
  const Path record = plan.folder / "sweep.json";
  const std::string identity = plan.identity();
  if (exists_at(record) ? read_part(record) != identity : exists_at(plan.folder / "results.csv")) {
    throw InputError(plan.folder.string() +
                     ": holds the results of another sweep; repeat its options to resume it, or "
                     "choose another --out");
  }
  make_folder(plan.folder / "runs");
  write_file(record, identity);
}

Path SweepFolder::file_of(std::size_t run, const char* ending) const {
  const std::size_t digits = std::max<std::size_t>(4, std::to_string(plan_.runs()).size());
  return plan_.folder / "runs" / fmt::format("{:0{}}{}", run + 1, digits, ending);
}

bool SweepFolder::has(std::size_t run) const {
  // A power cut may leave an empty file.
  std::error_code missing;
  return std::filesystem::file_size(file_of(run, ".row"), missing) > 0 && !missing;
}

void SweepFolder::add(std::size_t run, const Simulation& ended, std::span<const double> measures,
                      const Image* picture) const {
  // Only a snapshot holds particles to start from.
  const Path scene = file_of(run, ended.scene().particles ? snapshot_ending : preset_ending);
  write_document(scene, ended.scene());
  if (picture != nullptr)
    write_png(file_of(run, ".png"), *picture, {preset_text(ended.scene()), ""});
  std::vector<std::string> cells;
  for (const auto& [key, value] : plan_.changes_of(run)) cells.push_back(csv_cell(value));
  cells.push_back(std::to_string(ended.scene().seed));
  for (const double value : measures) cells.push_back(shortest(value));
  cells.push_back(hash_text(ended.world()));
  cells.push_back("runs/" + scene.filename().string());
  // Last, since it says that the run is done.
  write_file(file_of(run, ".row"), joined(cells, ",") + "\n");
}

std::string SweepFolder::header() const {
  std::vector<std::string> names;
  for (const SweepPlan::Axis& axis : plan_.axes) names.push_back(axis.key);
  names.emplace_back("seed");
  for (const Measure& measure : plan_.scene.model->info().measures) {
    const bool taken = std::find(names.begin(), names.end(), measure.key) != names.end();
    names.push_back(taken ? measure.key + "_measured" : measure.key);
  }
  return joined(names, ",") + ",hash,preset\n";
}

std::size_t SweepFolder::gather(bool with_sheet) const {
  // Until nothing has been added meanwhile, so that of shards that end together the last is whole.
  for (std::optional<std::size_t> written;;) {
    std::string table = header();
    Summary summary(plan_);
    std::map<std::size_t, double> labels;
    std::size_t rows = 0;
    for (std::size_t run = 0; run < plan_.runs(); ++run) {
      if (!has(run)) continue;
      const std::string row = read_part(file_of(run, ".row"));
      const std::vector<double> measures = measures_in(row);
      table += row;
      summary.add(run, measures);
      if (with_sheet && !measures.empty() && std::isfinite(measures[plan_.plotted_measure]))
        labels[run] = measures[plan_.plotted_measure];
      ++rows;
    }
    if (std::exchange(written, rows) == rows) return rows;
    write_file(plan_.folder / "results.csv", table);
    write_file(plan_.folder / "summary.csv", summary.csv());
    if (!plan_.scene.model->info().measures.empty())
      write_file(plan_.folder / "plot.svg", summary.svg(plan_.plotted_measure));
    if (with_sheet) write_sheet(labels);
  }
}

/// NaN stands for any that is not finite.
std::vector<double> SweepFolder::measures_in(const std::string& row) const {
  std::vector<double> measures(plan_.scene.model->info().measures.size(), std::nan(""));
  const std::size_t first = plan_.axes.size() + 1;
  for_each_row(row, ',', [&](const auto& cells, std::size_t) {
    for (std::size_t i = 0; i < measures.size() && first + i < cells.size(); ++i)
      measures[i] = parse_number(cells[first + i]).value_or(std::nan(""));
    return false;
  });
  return measures;
}

void SweepFolder::write_sheet(const std::map<std::size_t, double>& labels) const {
  const ModelInfo& info = plan_.scene.model->info();
  ContactSheet sheet;
  sheet.title =
      fmt::format("{} after {} steps", figure_title(plan_.scene), with_commas(plan_.steps));
  sheet.across = plan_.axes.front().key;
  for (const Value& value : plan_.axes.front().values) sheet.columns.push_back(short_text(value));
  // With one key the rows are the repeats. With more, a cell stands for all its repeats.
  const std::size_t per_column = plan_.runs() / sheet.columns.size();
  const std::size_t per_cell = plan_.axes.size() > 1 ? plan_.repeats : 1;
  for (std::size_t run = 0; run < per_column; run += per_cell) {
    std::vector<std::string> keys;
    std::vector<std::string> values;
    for (const Change& change : plan_.changes_of(run)) {
      if (change.key == sheet.across) continue;
      keys.push_back(change.key);
      values.push_back(short_text(change.value));
    }
    sheet.up = keys.empty() ? "seed" : joined(keys);
    sheet.rows.push_back(keys.empty() ? std::to_string(plan_.scene.seed + run) : joined(values));
  }
  sheet.measure = info.measures.empty() ? "nothing" : info.measures[plan_.plotted_measure].key;
  if (plan_.averaging) sheet.measure += " over time";
  if (per_cell > 1) sheet.measure += fmt::format(", the mean of {} repeats", per_cell);
  sheet.cell = [&](std::size_t column, std::size_t row) {
    ContactSheet::Cell cell;
    double count = 0;
    for (std::size_t repeat = 0; repeat < per_cell; ++repeat) {
      const std::size_t run = column * per_column + row * per_cell + repeat;
      if (const auto label = labels.find(run); label != labels.end())
        cell.value = std::lerp(cell.value.value_or(0), label->second, 1 / ++count);
      if (cell.picture.rgba.empty() && exists_at(file_of(run, ".png")))
        cell.picture = decode_thumbnail(read_part(file_of(run, ".png")));
    }
    return cell;
  };
  const Image image = draw_contact_sheet(sheet);
  if (image.rgba.empty())
    return warn({"there is no contact sheet, as it would have more than 91 pictures a side"});
  write_png(plan_.folder / "sheet.png", image);
}

}  // namespace motes
