#include "io/trajectory.hpp"

#include "motes/roles.hpp"

#include <fmt/format.h>

namespace motes {
namespace {

/// There may be more species than this, and their atomic numbers then start over.
constexpr int element_count = 118;

/// Species are called Type0, Type1 and so on, since viewers would color them as the elements if
/// they had elements' names. ASE needs an element all the same, and takes it from the atomic number
/// Z. ASE 3.22 looks the name up first, unless `symbols` gives the placeholder element X instead.
void write_xyz_frame(OutputFile& file, const Model& model, const World& world) {
  const Particles& particles = world.particles.read();
  const Drawing drawing = model.draw(world);
  std::string cell;
  if (drawing.bounds) {
    const Vec3 size = drawing.bounds->size();
    const Vec3 corner = drawing.bounds->min;
    const float depth = size.z > 0 ? size.z : 2 * drawing.sprites.radius;
    cell = fmt::format(R"(Lattice="{} 0 0 0 {} 0 0 0 {}" Origin="{} {} {}" )", size.x, size.y,
                       depth, corner.x, corner.y, size.z > 0 ? corner.z : -depth / 2);
  }
  const auto flag = [axes = domain_of(drawing).periodic](std::size_t axis) {
    return axes.at(axis) ? 'T' : 'F';
  };
  const std::string periodic = fmt::format("{} {} {}", flag(0), flag(1), flag(2));
  file.write(
      fmt::format("{}\n{}Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1:symbols:S:1:Z:I:"
                  "1 pbc=\"{}\" Step={}\n",
                  particles.size(), cell, periodic, world.step));
  const auto species = species_column_of(model.info());
  for (const std::uint32_t row : particles.rows_by_id()) {
    const Vec3 p = particles.position(row);
    const Vec3 v = particles.velocity(row);
    const int type = species ? static_cast<int>(particles[*species][row]) : 0;
    file.write(fmt::format("Type{} {} {} {} {} {} {} {} {} X {}\n", type, p.x, p.y, p.z, v.x, v.y,
                           v.z, drawing.sprites.radius, particles.ids()[row],
                           type % element_count + 1));
  }
}

}  // namespace

TrajectoryFile::TrajectoryFile(const Path& path, const Model& model, const Params& params,
                               std::uint64_t every)
    : file_(path), model_(model), every_(every) {
  if (ending_of(path) != ".xyz") format_ = model.info().trajectory;
  if (format_) file_.write(format_->header(params, every));
}

void TrajectoryFile::add(const World& world) {
  if (format_) {
    file_.write(format_->rows(world, world.step / every_));
  } else {
    write_xyz_frame(file_, model_, world);
  }
}

}  // namespace motes
