#include "motes/model.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/columns.hpp"
#include "core/driver.hpp"
#include "core/view_params.hpp"
#include "motes/extent.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

bool is_complete(const Param& param) {
  const bool has_parts = param.kind == Kind::list || param.kind == Kind::matrix ||
                         param.kind == Kind::record || param.kind == Kind::palette;
  return has_parts != param.parts.empty() &&
         std::all_of(param.parts.begin(), param.parts.end(), is_complete);
}

void check_declaration(const ModelInfo& info) {
  const auto require = [&](bool met, const std::string& need) {
    if (!met) throw std::invalid_argument("the model " + info.name + " needs " + need);
  };
  require(info.dimensions == 2 || info.dimensions == 3, "2 or 3 dimensions");
  require(info.columns.size() >= 2 * info.dimensions && info.columns.size() <= max_columns,
          "columns for position and velocity, and at most " + std::to_string(max_columns));
  require(info.law == nullptr || info.law->columns == info.columns.size(),
          "a column for each field of its law's Particle");
  for (const Param& param : info.params)
    require(is_complete(param),
            "parts in " + param.key + " if it is a list, matrix or record, and only then");
  for (const FileFormat& format : info.formats)
    require(format.read && format.write, "both read and write for " + format.ending);
}

}  // namespace

Model::Model(ModelInfo info) : info_(std::move(info)) {
  check_declaration(info_);
  for (Param& param : common_view_params(info_)) {
    for (const Change& change : info_.view_defaults) {
      if (change.key == param.key) param.initial = change.value;
    }
    info_.params.push_back(std::move(param));
  }
  add_stock_color_choices(info_);
}

std::optional<std::size_t> Model::column(std::string_view name) const {
  for (std::size_t i = 0; i < info_.columns.size(); ++i) {
    if (info_.columns[i].name == name) return i;
  }
  return std::nullopt;
}

std::vector<Change> Model::resized(const Params& params, double share) const {
  const Param* count = find_role(params.table(), Param::Role::count);
  if (count == nullptr) return {};
  return {{count->key, std::round(params[count->key].number() * share)}};
}

Fate Model::judge(const World& world) const {
  const Particles& particles = world.particles.read();
  const auto count = static_cast<float>(particles.size());
  const Drawing drawing = draw(world);
  const float radius = drawing.sprites.radius;
  const Vec3 size = extent_of(particles, 2048).size();
  const float spread = std::max({size.x, size.y, size.z});
  if (spread <= 8 * radius) return Fate::speck;
  if (!drawing.bounds && spread > 60 * radius * std::sqrt(count)) return Fate::flown_apart;
  float speeds = 0;
  for (std::size_t row = 0; row < particles.size(); ++row)
    speeds += length(particles.velocity(row));
  return speeds < 0.003f * radius * count ? Fate::frozen : Fate::lively;
}

}  // namespace motes
