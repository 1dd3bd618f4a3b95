#include "gpu/law_shaders.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "core/driver.hpp"
#include "core/text.hpp"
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

const gl::Program& LawShaders::get(const Law& law, const std::string& name, int variant,
                                   bool layered) {
  auto of_law = programs_.find(law.source);
  if (of_law == programs_.end()) {
    if (programs_.size() == max_cached_laws) programs_.clear();
    of_law = programs_.try_emplace(std::string(law.source)).first;
  }
  Programs& programs = of_law->second;
  const std::tuple key(name, variant, layered);
  if (const auto known = programs.find(key); known != programs.end()) return known->second;

  const auto began = std::chrono::steady_clock::now();
  const auto bit = [](bool flag) { return flag ? 1 : 0; };
  const std::string source =
      fmt::format(
          "#version 430\n#define GROUP_SIZE {}u\n#define DIMENSIONS {}\n#define HAS_PAIRS {}\n"
          "#define HAS_SPECIES {}\n#define LAYERED {}\n#define COLUMNS {}u\n"
          "const int variant = {};\n",
          group_size, model_.info().dimensions, bit(law.has_pairs()),
          bit(species_column_of(model_.info()).has_value()), bit(layered), law.columns, variant) +
      struct_macros(model_, law) + gl::shader_text("dialect.glsl") +
      gl::shader_text("prelude.law") + std::string(law.source) + gl::shader_text("particles.glsl") +
      (name.starts_with("grid_") ? gl::shader_text("grid.glsl") : "") +
      gl::shader_text(name + ".comp");
  const std::initializer_list<gl::Program::Stage> stages{{GL_COMPUTE_SHADER, source}};
  const gl::Program& program = programs.try_emplace(key, stages).first->second;
  compile_time_ += std::chrono::steady_clock::now() - began;
  return program;
}

}  // namespace motes
