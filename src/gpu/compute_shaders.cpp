#include "gpu/compute_shaders.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "core/driver.hpp"
#include "core/text.hpp"
#include "gpu/pass_block.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

/// A rule has at most nine laws, so only a formula that is edited again and again gets here.
constexpr std::size_t max_cached_laws = 32;

/// What GLSL cannot say in general: access to a law's structs field by field.
std::string struct_macros(const Model& model, const Law& law) {
  if (law.is_generated) return {};
  std::vector<std::string> loads;
  std::string stores;
  for (const Column& column : model.info().columns) {
    stores += fmt::format("STORE({}u, p.{}); ", loads.size(), column.name);
    loads.push_back(fmt::format("LOAD({}u)", loads.size()));
  }
  std::vector<std::string> zeros;
  std::vector<std::string> sums;
  for (const std::string& field : sum_fields(law)) {
    zeros.emplace_back("0.0");
    sums.push_back(fmt::format("a.{0} + b.{0}", field));
  }
  return fmt::format(
      "#define PARTICLE_WORDS {}\n#define LOAD_COLUMNS {}\n#define STORE_COLUMNS {}\n"
      "#define ZERO_FIELDS {}\n#define ADDED_FIELDS {}\n",
      loads.size(), joined(loads), stores, joined(zeros), joined(sums));
}

}  // namespace

std::vector<std::string> sum_fields(const Law& law) {
  std::istringstream names{std::string(law.sum_fields)};
  return {std::istream_iterator<std::string>(names), {}};
}

const gl::Program& ComputeShaders::use(const std::string& name, bool layered) {
  return use(without_law_, {name, layered, 0}, nullptr);
}

const gl::Program& ComputeShaders::use(const std::string& name, const Law& law, const Pass& pass) {
  auto of_law = by_law_.find(law.source);
  if (of_law == by_law_.end()) {
    if (by_law_.size() == max_cached_laws) by_law_.clear();
    of_law = by_law_.try_emplace(std::string(law.source)).first;
  }
  return use(of_law->second, {name, Layers(pass.links).count() > 1, pass.variant}, &law);
}

const gl::Program& ComputeShaders::use(Programs& programs, const Key& key, const Law* law) {
  auto found = programs.find(key);
  if (found == programs.end()) {
    const auto began = std::chrono::steady_clock::now();
    const std::initializer_list<gl::Program::Stage> stages{
        {GL_COMPUTE_SHADER, source_of(key, law)}};
    found = programs.try_emplace(key, stages).first;
    compile_time_ += std::chrono::steady_clock::now() - began;
  }
  found->second.use();
  return found->second;
}

std::string ComputeShaders::source_of(const Key& key, const Law* law) const {
  const ModelInfo& info = model_.info();
  std::string source = fmt::format(
      "#version 430\n#define GROUP_SIZE {}u\n#define SURVEY_CHUNKS {}\n#define DIMENSIONS {}\n"
      "#define COLUMNS {}u\n#define LAYERED {:d}\n",
      group_size, survey_chunks, info.dimensions, info.columns.size(), key.layered);
  if (const auto species = species_column_of(info))
    source += fmt::format("#define SPECIES_COLUMN {}u\n", *species);
  const auto include = [&](std::string_view file) { source += gl::shader_text(file); };
  const bool uses_grid = key.name.starts_with("grid_");
  include("kernel.glsl");
  if (law != nullptr || uses_grid) include("pass.glsl");
  if (law != nullptr) {
    source += fmt::format("#define HAS_PAIRS {:d}\nconst int variant = {};\n", law->has_pairs(),
                          key.variant);
    source += struct_macros(model_, *law);
    include("dialect.glsl");
    include("prelude.law");
    source += law->source;
    include("particles.glsl");
  }
  if (key.name == "walls") {
    include("dialect.glsl");
    include("wall_path.inc");
  }
  if (uses_grid) include("grid.glsl");
  if (key.name == "grid_scatter" || key.name == "grid_pairs") include("grid_runs.glsl");
  if (key.name.starts_with("rows_")) include("rows.glsl");
  if (key.name.ends_with("_scan") || key.name == "rows_compact") include("prefix_sum.glsl");
  include(key.name + ".comp");
  return source;
}

}  // namespace motes
