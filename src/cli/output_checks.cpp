#include "cli/output_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

using Content = OutputChecks::Content;

/// Endings that promise a format. Any other, such as `.out`, contradicts none.
constexpr std::array format_endings{
    ".avi", ".bin", ".bmp",  ".csv",  ".dcd", ".dump", ".exr",       ".gif",   ".gsd",
    ".gz",  ".h5",  ".hdf5", ".jpeg", ".jpg", ".json", ".mat",       ".mkv",   ".mov",
    ".mp4", ".nc",  ".npy",  ".npz",  ".ods", ".pdb",  ".lammpstrj", ".pdf",   ".parquet",
    ".pkl", ".ply", ".png",  ".svg",  ".tif", ".tiff", ".tsv",       ".motes", ".txt",
    ".vtk", ".xls", ".xlsx", ".xml",  ".xtc", ".xyz",  ".zip",       ".webm",  ".webp"};

void warn_of_ending(Content content, const Path& output) {
  // For these two, the ending chooses the format.
  if (content == Content::scene || content == Content::video) return;
  const std::string ending = ending_of(output);
  if (std::count(format_endings.begin(), format_endings.end(), ending) == 0) return;
  const auto expect = [&](const char* format, std::initializer_list<const char*> endings) {
    if (std::count(endings.begin(), endings.end(), ending) > 0) return;
    warn({fmt::format("{}: is written as {}, although its name ends in {}", output.string(), format,
                      ending)});
  };
  if (content == Content::picture) {
    expect("PNG", {".png"});
  } else if (content == Content::trajectory) {
    expect("a trajectory in plain text", {".npz", ".xyz", ".txt"});
  } else if (content == Content::figure) {
    expect("CSV", {".svg", ".csv", ".txt"});
  } else {
    expect("CSV", {".csv", ".txt"});
  }
}

/// Through links too. A terminal or a pipe may well be both read and written.
bool is_same_file(const Path& input, const Path& output) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(input, ignored) &&
         std::filesystem::equivalent(input, output, ignored);
}

/// The same for all names of one file. Streams keep their names, since standard output and standard
/// error are often one terminal.
Path resolved_output(const Path& output) {
  std::error_code error;
  const Path full = std::filesystem::absolute(output);
  if (std::filesystem::is_other(full, error)) return full.lexically_normal();
  const Path resolved = std::filesystem::weakly_canonical(full, error);
  return error ? full.lexically_normal() : resolved;
}

/// The files in a folder whose names are the prefix, a number and any ending.
std::vector<Path> numbered_files(const Path& folder, const std::string& prefix) {
  std::vector<Path> files;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    const std::string stem = entry.path().stem().string();
    if (stem.size() >= prefix.size() + 4 && stem.starts_with(prefix) &&
        stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos)
      files.push_back(entry.path());
  }
  return files;
}

[[noreturn]] void refuse_overwriting(const Path& input, const Path& output) {
  throw InputError(fmt::format("{}: would overwrite the input {}; give the output another name",
                               output.string(), input.string()));
}

}  // namespace

OutputChecks::OutputChecks(const std::string& scene, const std::optional<std::string>& particles)
    : particles_(particles) {
  if (!is_built_in(scene)) scene_ = scene;
}

std::optional<Path> OutputChecks::checked(Content content, const std::optional<std::string>& name) {
  if (!name) return std::nullopt;
  const Path output = *name;
  check_writable(output);
  const Path resolved = resolved_output(output);
  if (std::find(taken_.begin(), taken_.end(), resolved) != taken_.end())
    throw InputError(*name + ": two outputs have this name, or lead to the same file");
  taken_.push_back(resolved);

  if (content == Content::video && ending_of(output) == ".png") {
    const Path folder = full_path(output).parent_path();
    for (const Path& frame : numbered_files(folder, output.stem().string() + "-")) {
      if (ending_of(frame) == ".png") check_inputs_survive(content, frame);
    }
  } else {
    check_inputs_survive(content, output);
  }
  warn_of_ending(content, output);
  return output;
}

void OutputChecks::check_sweep_folder(const Path& folder) const {
  std::vector<Path> outputs = numbered_files(folder / "runs", "");
  for (const char* name : {"plot.svg", "results.csv", "sheet.png", "summary.csv", "sweep.json"})
    outputs.push_back(folder / name);
  for (const Path& output : outputs) {
    if (scene_ && is_same_file(*scene_, output)) refuse_overwriting(*scene_, output);
  }
}

void OutputChecks::check_inputs_survive(Content content, const Path& output) const {
  if (particles_ && is_same_file(*particles_, output) && content != Content::particles)
    refuse_overwriting(*particles_, output);
  if (!scene_ || !is_same_file(*scene_, output)) return;
  const std::optional<std::string> kind = native_ending_of(*scene_);
  const bool keeps_kind = (content == Content::scene && kind == ending_of(output)) ||
                          (content == Content::picture && kind == ".png");
  if (!keeps_kind) refuse_overwriting(*scene_, output);
}

}  // namespace motes
