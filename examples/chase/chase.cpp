// Species that chase and flee each other. The model has no law, so it steps by itself on the CPU.
// Declaring its species gives it the matrix editor, and a choice of species for the tool Add.
#include <array>
#include <motes/engine.hpp>
#include <motes/kit.hpp>

using namespace motes;

constexpr std::size_t species_column = 4;

ModelInfo describe() {
  ModelInfo info{.name = "chase", .title = "Chase", .view_defaults = {{"view.trail", 0.9}}};
  info.columns = {{"x"}, {"y"}, {"vx"}, {"vy"}, {"species"}};
  info.measures = {mean_speed_measure(), clusters_measure(1, 4)};
  add_species_params(info.params, 4);
  // clang-format off
  add_group(info.params, "Particles", {
      {.key = "count", .label = "Count", .kind = Kind::integer, .initial = 1500, .limits = {0, 1e6},
       .slider = {100, 10'000}, .role = Param::Role::count}});
  // clang-format on
  add_stock_tools(info, {.radius = 4, .strength = 0.5f});
  return info;
}

/// Each particle is pulled toward its eight nearest as the matrix says, but keeps its distance.
void take_step(World& world, const Matrix& matrix) {
  Particles& particles = world.particles.write();
  const PointTree tree(particles);
  const auto species_of_row = [&](std::size_t row) {
    return static_cast<std::size_t>(particles[species_column][row]);
  };
  parallel_each(particles.size(), [&](std::size_t index) {
    const auto [at, row] = tree.points()[index];
    std::array<PointTree::Neighbor, 8> nearest{};
    tree.find_nearest(index, nearest);
    Vec3 force = at * -0.01f;
    for (const PointTree::Neighbor& neighbor : nearest) {
      const float distance = std::sqrt(neighbor.distance2);
      if (distance < 1e-6f || std::isinf(distance)) continue;
      const PointTree::Point& other = tree.points()[neighbor.index];
      const double pull =
          distance < 0.5f ? -2 : matrix(species_of_row(row), species_of_row(other.row));
      force = force + (other.at - at) * (static_cast<float>(pull) / distance);
    }
    const Vec3 velocity = particles.velocity(row) * 0.8f + force * 0.01f;
    particles.set_velocity(row, velocity);
    particles.set_position(row, at + velocity);
  });
}

struct Chase : Model {
  using Model::Model;

  void start(World& world) const override {
    Particles& particles = world.particles.write();
    particles.append(count_in(world.params));
    for (std::size_t row = 0; row < particles.size(); ++row)
      particles.set_position(row, world.random("start").of(row).in_disc() * 20);
    assign_species(info(), world);
  }

  Stepper stepper(const Params& params) const override {
    return [matrix = Matrix(params["matrix"])](World& world, PassRunner&) {
      take_step(world, matrix);
    };
  }

  Drawing draw(const World& world) const override {
    return {.sprites = {.radius = 0.2f,
                        .tint = Sprites::Tint::index,
                        .column = species_column,
                        .palette = species_of(info()).colors(world.params)}};
  }
};

int main(int argc, char** argv) {
  static const Chase chase(describe());
  register_model(chase);
  return run_program(argc, argv);
}
