// The model of Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995), with all of Motes around it.
#include <motes/engine.hpp>

#include "vicsek_law.hpp"

using namespace motes;

constexpr float side = 32;
constexpr float speed = 0.1f;
constexpr Box field{{0, 0}, {side, side}};

ModelInfo describe() {
  ModelInfo info{.name = "vicsek", .title = "Vicsek", .law = &vicsek_law()};
  info.columns = {{"x"}, {"y"}, {"vx"}, {"vy"}};
  info.measures = {{"order", "Order", "1 if all fly one way."}};
  // clang-format off
  add_group(info.params, "Flock", {
      {.key = "count", .label = "Count", .kind = Kind::integer, .initial = 4000,
       .limits = {1, 1e6}, .slider = {100, 20'000}, .restarts = true},
      {.key = "noise", .label = "Noise", .initial = 0.2, .limits = {0, 1}, .slider = {0, 1}}});
  // clang-format on
  return info;
}

struct Vicsek : Model {
  using Model::Model;

  void start(World& world) const override {
    Particles& birds = world.particles.write();
    birds.append(static_cast<std::size_t>(world.params["count"].number()));
    for (std::size_t i = 0; i < birds.size(); ++i) {
      Random random = world.random("start").of(i);
      birds.set_position(i, Vec3{random.unit(), random.unit()} * side);
      birds.set_velocity(i, on_circle(random.unit()) * speed);
    }
  }

  Stepper stepper(const Params& params) const override {
    const VicsekLaw<>::Constants constants{speed, params["noise"].real(), side};
    Pass pass{.constants = pack(constants), .links = {{1}}, .bounds = field, .wraps = true};
    return [pass](World& world, PassRunner& runner) mutable {
      pass.random_key = world.random("noise").bits();
      runner.run(pass, world.particles);
    };
  }

  std::vector<double> measure(const World& world) const override {
    const Particles& birds = world.particles.read();
    Vec3 sum;
    for (std::size_t i = 0; i < birds.size(); ++i) sum = sum + birds.velocity(i);
    return {length(sum) / speed / static_cast<float>(birds.size())};
  }

  Drawing draw(const World& /*world*/) const override {
    Sprites darts{.shape = Sprites::Shape::dart, .radius = 0.2f, .tint = Sprites::Tint::heading};
    darts.palette = {{255, 112, 98}, {255, 226, 190}, {110, 176, 255}, {255, 112, 98}};
    return {.sprites = darts, .bounds = field, .wraps = true};
  }
};

int main(int argc, char** argv) {
  static const Vicsek vicsek(describe());
  register_model(vicsek);
  return run_program(argc, argv);
}
