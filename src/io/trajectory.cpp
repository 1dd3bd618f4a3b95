#include "io/trajectory.hpp"

#include <fmt/format.h>

#include <set>

#include "io/npz.hpp"
#include "motes/roles.hpp"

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

class TextTrajectory final : public TrajectoryFile {
 public:
  TextTrajectory(const Path& path, const Model& model, const Params& params, std::uint64_t every)
      : file_(path), model_(model), every_(every) {
    if (ending_of(path) != ".xyz") format_ = model.info().trajectory;
    if (format_) file_.write(format_->header(params, every));
  }

  void add(const World& world) override {
    if (format_) {
      file_.write(format_->rows(world, world.step / every_));
    } else {
      write_xyz_frame(file_, model_, world);
    }
  }

  void commit() override { file_.commit(); }

 private:
  OutputFile file_;
  const Model& model_;
  std::optional<TrajectoryFormat> format_;
  std::uint64_t every_;
};

/// One row for each particle and frame, so that the count may change.
class NpzTrajectory final : public TrajectoryFile {
 public:
  NpzTrajectory(const Path& path, const ModelInfo& info)
      : file_(path),
        step_(file_.add_array("step", Type::int64)),
        frame_(file_.add_array("frame", Type::int32)),
        id_(file_.add_array("id", Type::uint32)) {
    add_columns("position", Type::float32, 0, info.dimensions);
    add_columns("velocity", Type::float32, info.dimensions, info.dimensions);
    std::set<std::string> names{"step", "frame", "id", "position", "velocity"};
    for (std::size_t index = 2 * info.dimensions; index < info.columns.size(); ++index) {
      const Column& column = info.columns[index];
      if (column.appearance) continue;
      std::string name = column.name;
      while (!names.insert(name).second) name += "_state";
      const bool is_whole = index == species_column_of(info) || !column.words.empty();
      add_columns(name, is_whole ? Type::int32 : Type::float32, index, 1);
    }
  }

  void add(const World& world) override {
    const Particles& particles = world.particles.read();
    const std::vector<std::uint32_t> rows = particles.rows_by_id();
    file_.append(step_, std::vector{static_cast<std::int64_t>(world.step)});
    file_.append(frame_, std::vector<std::int32_t>(rows.size(), frames_++));
    std::vector<std::uint32_t> ids = rows;
    for (std::uint32_t& each : ids) each = particles.ids()[each];
    file_.append(id_, ids);
    for (const Columns& columns : columns_) {
      if (columns.type == Type::int32) {
        append<std::int32_t>(columns, particles, rows);
      } else {
        append<float>(columns, particles, rows);
      }
    }
  }

  void commit() override { file_.commit(); }

 private:
  using Type = NpzFile::Type;

  /// Consecutive columns of the particles that make one array.
  struct Columns {
    std::size_t array;
    Type type;
    std::size_t first;
    std::size_t count;
  };

  void add_columns(const std::string& name, Type type, std::size_t first, std::size_t count) {
    const auto width = count > 1 ? std::optional(count) : std::nullopt;
    columns_.push_back({file_.add_array(name, type, width), type, first, count});
  }

  template <class Number>
  void append(const Columns& columns, const Particles& particles,
              std::span<const std::uint32_t> rows) {
    std::vector<Number> numbers(rows.size() * columns.count);
    for (std::size_t part = 0; part < columns.count; ++part) {
      const std::span<const float> column = particles[columns.first + part];
      for (std::size_t i = 0; i < rows.size(); ++i)
        numbers[i * columns.count + part] = static_cast<Number>(column[rows[i]]);
    }
    file_.append(columns.array, numbers);
  }

  NpzFile file_;
  std::size_t step_;
  std::size_t frame_;
  std::size_t id_;
  std::vector<Columns> columns_;
  std::int32_t frames_ = 0;
};

}  // namespace

std::unique_ptr<TrajectoryFile> TrajectoryFile::open(const Path& path, const Model& model,
                                                     const Params& params, std::uint64_t every) {
  if (ending_of(path) == ".npz") return std::make_unique<NpzTrajectory>(path, model.info());
  return std::make_unique<TextTrajectory>(path, model, params, every);
}

}  // namespace motes
