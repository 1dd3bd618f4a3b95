#include <algorithm>
#include <numbers>

#include "lab/distribution.hpp"
#include "motes/domain.hpp"

namespace motes {
namespace {

constexpr std::size_t shell_count = 100;
/// The default range, in link distances.
constexpr float links_in_range = 5;
/// Bounds the time that a sample takes. Beyond it, only some particles are centers.
constexpr double max_pairs_per_sample = 2e7;

/// The box in which pairs are counted, and the particles in it. Along a periodic axis it is the
/// whole world. Along any other it leaves out the outermost hundredth on each side, so that a few
/// strays cannot make the density seem low.
struct ObservedBox {
  Domain domain;
  std::vector<std::size_t> axes;  ///< Those along which it has any size.
  std::vector<Vec3> points;

  ObservedBox(const Particles& particles, const Domain& world) : domain(world) {
    for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
      if (!domain.periodic.at(axis)) fit_to(particles[axis], axis);
      if (domain.box.size()[axis] > 0) axes.push_back(axis);
    }
    for (std::size_t row = 0; row < particles.size(); ++row) {
      const Vec3 at = domain.wrapped(particles.position(row));
      const auto is_inside = [&](std::size_t axis) {
        return at[axis] >= domain.box.min[axis] && at[axis] <= domain.box.max[axis];
      };
      if (std::ranges::all_of(axes, is_inside)) points.push_back(at);
    }
  }

  void fit_to(std::span<const float> column, std::size_t axis) {
    std::vector<float> values;
    std::ranges::copy_if(column, std::back_inserter(values),
                         [](float value) { return std::abs(value) < 1e18f; });
    const auto ranked = [&](std::ptrdiff_t rank) {
      std::ranges::nth_element(values, values.begin() + rank);
      return values.begin()[rank];
    };
    const std::ptrdiff_t outer = std::ssize(values) / 100;
    domain.box.min[axis] = values.empty() ? 0 : ranked(outer);
    domain.box.max[axis] = values.empty() ? 0 : ranked(std::ssize(values) - 1 - outer);
  }

  double volume() const {
    double product = 1;
    for (const std::size_t axis : axes) product *= domain.box.size()[axis];
    return product;
  }

  /// Up to this distance, a shell does not meet its own periodic image.
  float max_range() const {
    float shortest = std::numeric_limits<float>::max();
    for (const std::size_t axis : axes) shortest = std::min(shortest, domain.box.size()[axis]);
    return shortest / 2;
  }

  /// Near an edge, some of a particle's neighbors lie outside. This makes up for them: it is one
  /// over the share of the places at which a pair with this offset fits into the box (Ohser, 1983).
  double edge_weight(Vec3 offset) const {
    double weight = 1;
    const Vec3 size = domain.box.size();
    for (const std::size_t axis : axes) {
      if (!domain.periodic[axis]) weight *= size[axis] / (size[axis] - std::abs(offset[axis]));
    }
    return weight;
  }
};

/// The points of a box, sorted into cells that are at least as wide as a range.
class RangeCells {
 public:
  RangeCells(const ObservedBox& box, float range) : box_(box) {
    const auto most = static_cast<float>(std::pow(static_cast<double>(box.points.size()),
                                                  1.0 / static_cast<double>(box.axes.size())));
    for (const std::size_t axis : box.axes) {
      const int count = static_cast<int>(std::min(box.domain.box.size()[axis] / range, most));
      // With fewer than three, the cells on the two sides could be the same.
      counts_.at(axis) = count >= 3 ? count : 1;
    }
    cells_.resize(index_of({counts_[0] - 1, counts_[1] - 1, counts_[2] - 1}) + 1);
    for (const Vec3& point : box.points) cells_[index_of(cell_of(point))].push_back(&point);
  }

  /// Calls `visit` with the points of each cell that is the point's own or touches it.
  template <class Visit>
  void around(Vec3 point, const Visit& visit) const {
    const Cell own = cell_of(point);
    for (int neighbor = 0; neighbor < 27; ++neighbor) {
      const Cell shift{neighbor % 3 - 1, neighbor / 3 % 3 - 1, neighbor / 9 - 1};
      if (const auto cell = shifted(own, shift)) visit(cells_[index_of(*cell)]);
    }
  }

  /// About how many pairs `around` gives for all points together.
  double pair_count() const {
    double pairs = 0;
    for (const auto& cell : cells_) pairs += std::pow(static_cast<double>(cell.size()), 2);
    for (const int count : counts_) pairs *= std::min(count, 3);
    return pairs;
  }

 private:
  using Cell = std::array<int, 3>;

  Cell cell_of(Vec3 point) const {
    Cell cell{};
    const Box& box = box_.domain.box;
    for (const std::size_t axis : box_.axes) {
      const float share = (point[axis] - box.min[axis]) / box.size()[axis];
      cell.at(axis) =
          std::min(counts_[axis] - 1, static_cast<int>(share * static_cast<float>(counts_[axis])));
    }
    return cell;
  }

  std::optional<Cell> shifted(Cell cell, const Cell& shift) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      cell[axis] += shift[axis];
      if (box_.domain.periodic[axis] && counts_[axis] > 1)
        cell[axis] = (cell[axis] + counts_[axis]) % counts_[axis];
      if (cell[axis] < 0 || cell[axis] >= counts_[axis]) return std::nullopt;
    }
    return cell;
  }

  std::size_t index_of(const Cell& cell) const {
    const int index = (cell[2] * counts_[1] + cell[1]) * counts_[0] + cell[0];
    return static_cast<std::size_t>(index);
  }

  const ObservedBox& box_;
  Cell counts_{1, 1, 1};
  std::vector<std::vector<const Vec3*>> cells_;
};

/// g(r): the pairs found in each shell, divided by those that random points would have there.
class RadialDistribution final : public Distribution {
 public:
  explicit RadialDistribution(const Options& options) : options_(options) {}

  void sample(const Model& model, const World& world) override {
    const ObservedBox box(world.particles.read(), domain_of(model.draw(world)));
    if (box.axes.size() < 2 || box.points.size() < 2) return;
    steps_.add(world.step);
    if (range_ == 0) range_ = std::min(box.max_range(), wanted_range(model, world));
    // An open world may have shrunk since then.
    const float range = std::min(range_, box.max_range());
    const std::size_t shells = static_cast<std::size_t>(range / range_ * shell_count);
    const auto centers = static_cast<double>(count_pairs(box, shells));
    const double density = static_cast<double>(box.points.size() - 1) / box.volume();
    const auto ball = [&](std::size_t edge) {
      const double radius = shell_width() * static_cast<double>(edge);
      return std::numbers::pi * radius * radius * (box.axes.size() == 3 ? 4 * radius / 3 : 1);
    };
    for (std::size_t shell = 0; shell < shells; ++shell)
      expected_[shell] += centers * density * (ball(shell + 1) - ball(shell));
  }

  Figure figure() const override {
    Figure figure{.caption = range_ > 0 ? steps_.caption() : "The particles cover no area.",
                  .x = {.key = "r", .label = "Distance r (units)", .includes = Range{0, range_}},
                  .y = {.key = "g", .label = "Radial distribution g(r)"},
                  .series = {{}}};
    for (std::size_t shell = 0; shell < shell_count && expected_[shell] > 0; ++shell) {
      figure.series[0].points.push_back(
          {shell_width() * (static_cast<double>(shell) + 0.5), found_[shell] / expected_[shell]});
    }
    return figure;
  }

 private:
  double shell_width() const { return static_cast<double>(range_) / shell_count; }

  float wanted_range(const Model& model, const World& world) const {
    if (options_.radial_range) return *options_.radial_range;
    return links_in_range *
           (options_.link_distance ? *options_.link_distance : default_link_distance(model, world));
  }

  /// Returns around how many centers it has counted.
  std::size_t count_pairs(const ObservedBox& box, std::size_t shells) {
    const RangeCells cells(box, range_);
    const auto stride = static_cast<std::size_t>(cells.pair_count() / max_pairs_per_sample) + 1;
    const Vec3 period = box.domain.period();
    const double reach = shell_width() * static_cast<double>(shells);
    std::size_t centers = 0;
    for (std::size_t i = 0; i < box.points.size(); i += stride, ++centers) {
      throw_if_canceled();
      const Vec3& center = box.points[i];
      cells.around(center, [&](const std::vector<const Vec3*>& others) {
        for (const Vec3* other : others) {
          const auto apart = [](float offset, float length) {
            offset = std::abs(offset);
            return length > 0 ? std::min(offset, length - offset) : offset;
          };
          const Vec3 offset{apart(other->x - center.x, period.x),
                            apart(other->y - center.y, period.y),
                            apart(other->z - center.z, period.z)};
          if (other == &center || !(dot(offset, offset) < reach * reach)) continue;
          const auto shell = static_cast<std::size_t>(length(offset) / shell_width());
          found_[std::min(shell, shells - 1)] += box.edge_weight(offset);
        }
      });
    }
    return centers;
  }

  Options options_;
  float range_ = 0;
  std::array<double, shell_count> found_{};
  std::array<double, shell_count> expected_{};
  SampledSteps steps_;
};

}  // namespace

std::unique_ptr<Distribution> make_radial_distribution(const Distribution::Options& options) {
  return std::make_unique<RadialDistribution>(options);
}

}  // namespace motes
