#include "models/crowd/plan/files.hpp"

#include "core/text.hpp"
#include "models/crowd/floor.hpp"
#include "models/crowd/plan/furnishing.hpp"
#include "models/crowd/plan/plan.hpp"
#include "models/crowd/plan/regions.hpp"
#include "motes/error.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

/// A larger picture is read in square blocks of pixels.
constexpr int max_blocks_per_side = 1000;
/// A picture does not say how large its building is, so at first the longer side has this length.
constexpr double assumed_meters = 30;

/// The plan with a crowd on it, and the walking that comes nearest to real people's.
std::vector<Change> scene_on(const std::vector<Polygon>& polygons, double scale, Params params,
                             const PlanHints& hints) {
  std::vector<Change> changes{{"plan", wkt_of(polygons)},
                              {"plan_scale", scale},
                              {"pace", "measured"},
                              {"max_wait", 3},
                              {"unjam", true},
                              {"gate_closed", false}};
  params.set(changes);
  for (Change& change : furnishing(params, hints)) changes.push_back(std::move(change));
  return changes;
}

std::vector<Change> read_wkt(std::string_view bytes) {
  return scene_on(parse_wkt(bytes), 1, model().default_params(), {});
}

/// It leaves out what is walled off, since PedPy and JuPedSim need an area in one piece.
std::vector<Polygon> outlines_of_ways_out(const Floor& floor) {
  lattice::CellSet cells(floor.field());
  for (const Group& group : floor.groups()) cells.insert_all(floor.cells_leading_out(group));
  return Regions(floor.field(), [&](Cell cell) { return cells.contains(cell); }).outlines();
}

std::string write_wkt(const Params& params, std::vector<std::string>& warnings) {
  warnings.emplace_back("it holds only the walkable area, and not the groups or their exits");
  std::vector<Polygon> polygons;
  if (const std::string& plan = params["plan"].text();
      !plan.empty() && params["walls"].list().empty()) {
    const double scale = params["plan_scale"].number();
    polygons = parse_wkt(plan);
    move_corners(polygons, [&](Point units) { return Point{units.x * scale, units.y * scale}; });
  } else {
    polygons = outlines_of_ways_out(Floor(params));
    move_corners(polygons, MeterScale(params));
    warnings.emplace_back("the area is that of the cells from which a walker's center can get out");
  }
  const auto to_micrometers = [](double meters) { return std::round(meters * 1e6) / 1e6; };
  move_corners(polygons, [&](Point at) {
    return Point{to_micrometers(at.x), to_micrometers(at.y)};
  });
  return wkt_of(polygons) + "\n";
}

/// A picture's walls and exits. A block is what any of its pixels is, so thin lines survive.
struct Sketch {
  explicit Sketch(const Image& picture)
      : block((std::max({picture.size.width, picture.size.height, 1}) - 1) / max_blocks_per_side +
              1),
        field{(picture.size.width + block - 1) / block, (picture.size.height + block - 1) / block},
        walls(field),
        exits(field) {
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x) {
        const std::uint8_t* pixel = picture.pixel(x, y);
        if (picture.transparent && pixel[3] < 128) continue;
        const bool is_green = pixel[1] >= std::max(pixel[0], pixel[2]) + 64;
        const bool is_dark = 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2] < 128;
        if (!is_green && !is_dark) continue;
        const Cell cell{x / block, y / block};
        (is_green ? exits : walls).insert(cell);
        drawn = drawn.value_or(CellBox::at(cell)).including(cell);
      }
    }
  }

  /// From a place among the blocks to the picture's pixels, counted from its bottom left corner.
  Point in_pixels(Point at) const { return {(at.x + 0.5) * block, (at.y + 0.5) * block}; }
  Rectangle in_pixels(const CellBox& box) const {
    return {in_pixels(Point{box.x.first - 0.5, box.y.first - 0.5}),
            in_pixels(Point{box.x.last + 0.5, box.y.last + 0.5})};
  }

  int block;  ///< Its side, in pixels.
  lattice::Field field;
  lattice::CellSet walls;
  lattice::CellSet exits;
  std::optional<CellBox> drawn;  ///< The box around all walls and exits.
};

/// The building, and a strip of open ground around it onto which its doors lead.
class Site {
 public:
  /// The sketch must outlive it.
  Site(const Sketch& sketch, const CellBox& building)
      : sketch_(sketch),
        building_(building),
        margin_(1 + longer_side() / 20),
        ground_(building.grown(margin_)),
        rooms_(regions_of([&](Cell cell) { return !is_wall(cell) && !is_exit(cell); })) {
    int outdoors = 0;
    int indoors = 0;
    building.for_each_cell([&](Cell cell) {
      if (room_at(cell) != Regions::none) ++(room_at(cell) == outdoor_room ? outdoors : indoors);
    });
    is_closed_ = indoors > outdoors;
  }

  int longer_side() const { return std::max(building_.x.width(), building_.y.width()); }

  /// In pixels. The ground around a closed building is left out, so that nobody starts there.
  std::vector<Polygon> floor() const {
    std::vector<Polygon> polygons =
        regions_of([&](Cell cell) {
          return !is_wall(cell) && !(is_closed_ && room_at(cell) == outdoor_room);
        }).outlines();
    move_corners(polygons, [&](Point at) {
      return sketch_.in_pixels(Point{corner().x + at.x, corner().y + at.y});
    });
    return polygons;
  }

  /// The exits are the green patches, or else the rim of the ground.
  PlanHints hints() const {
    PlanHints hints{.indoors = sketch_.in_pixels(building_)};
    std::vector<CellBox> exits =
        Regions(sketch_.field, [&](Cell cell) { return is_exit(cell); }).boxes();
    if (exits.size() > max_exits) {
      throw InputError("the picture has more than " + with_commas(max_exits) +
                       " green patches, each of which would be an exit");
    }
    if (exits.empty() && !is_closed_) {
      const auto [x, y] = ground_;
      const int rim = margin_ / 4;
      exits = {{{x.first, x.first + rim}, y},
               {{x.last - rim, x.last}, y},
               {x, {y.first, y.first + rim}},
               {x, {y.last - rim, y.last}}};
      hints.min_share_served = 0.5;  // The gaps in the outer wall may be mere cracks.
    }
    for (const CellBox& exit : exits) hints.exits.push_back(sketch_.in_pixels(exit));
    return hints;
  }

 private:
  /// The first region holds the ground's corner.
  static constexpr int outdoor_room = 0;

  Cell corner() const { return {ground_.x.first, ground_.y.first}; }
  bool is_wall(Cell cell) const { return building_.contains(cell) && sketch_.walls.contains(cell); }
  bool is_exit(Cell cell) const { return building_.contains(cell) && sketch_.exits.contains(cell); }
  int room_at(Cell cell) const { return rooms_.at(cell - corner()); }
  /// Its cells count from the ground's corner.
  Regions regions_of(const std::function<bool(Cell)>& contains) const {
    return {{ground_.x.width(), ground_.y.width()},
            [&](Cell cell) { return contains(corner() + cell); }};
  }

  const Sketch& sketch_;
  CellBox building_;
  int margin_;
  CellBox ground_;
  Regions rooms_;           ///< What the walls and the exits enclose.
  bool is_closed_ = false;  ///< Whether most of the building's floor is cut off from the ground.
};

std::size_t corners_of(const std::vector<Polygon>& polygons) {
  std::size_t corners = 0;
  for (const Polygon& polygon : polygons) {
    for (const Ring& ring : polygon) corners += ring.size();
  }
  return corners;
}

}  // namespace

FileFormat wkt_format() { return {".wkt", read_wkt, write_wkt}; }

std::vector<Change> plan_from_picture(const Image& picture, const Params& params,
                                      bool keeps_scale) {
  const Sketch sketch(picture);
  if (!sketch.drawn) throw InputError("the picture has no walls; draw them dark on a light floor");
  const Site site(sketch, *sketch.drawn);
  const std::vector<Polygon> polygons = site.floor();
  if (corners_of(polygons) > max_plan_corners) {
    throw InputError("the picture is too detailed for a floor plan: its walls have more than " +
                     with_commas(max_plan_corners) + " corners");
  }
  const double scale = keeps_scale
                           ? params["plan_scale"].number()
                           : rounded(assumed_meters / (site.longer_side() * sketch.block), 2);
  return scene_on(polygons, scale, params, site.hints());
}

}  // namespace motes::crowd
