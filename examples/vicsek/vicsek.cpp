// The model of Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995), with all of Motes around it.
#include <iostream>
#include <motes/check.hpp>
#include <motes/engine.hpp>
#include <motes/kit.hpp>

#include "vicsek_law.hpp"

using namespace motes;

constexpr float side = 32;
constexpr float speed = 0.1f;
constexpr Box field{{0, 0}, {side, side}};

ModelInfo describe() {
  ModelInfo info{.name = "vicsek", .title = "Vicsek", .law = &vicsek_law()};
  info.columns = {{"x"}, {"y"}, {"vx"}, {"vy"}};
  info.measures = {polar_order_measure(), neighbors_measure(1)};
  // clang-format off
  add_group(info.params, "Flock", {
      {.key = "count", .label = "Count", .kind = Kind::integer, .initial = 4000,
       .limits = {0, 1e6}, .slider = {100, 20'000}, .role = Param::Role::count},
      {.key = "noise", .label = "Noise", .initial = 0.2, .limits = {0, 1}, .slider = {0, 1}}});
  // clang-format on
  add_stock_tools(info, {.radius = 3, .strength = 0.3f});
  return info;
}

struct Vicsek : Model {
  using Model::Model;

  void start(World& world) const override {
    Particles& birds = world.particles.write();
    birds.append(count_in(world.params));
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

  Drawing draw(const World& /*world*/) const override {
    Sprites darts{.shape = Sprites::Shape::dart, .radius = 0.2f, .tint = Sprites::Tint::heading};
    darts.palette = {{255, 112, 98}, {255, 226, 190}, {110, 176, 255}, {255, 112, 98}};
    Drawing drawing{.sprites = darts, .bounds = field, .wraps = true};
    add_outline(drawing.below, field, {150, 160, 190, 60});
    return drawing;
  }
};

int main(int argc, char** argv) {
  static const Vicsek vicsek(describe());
  register_model(vicsek);
  if (argc != 2 || argv[1] != std::string("check-model")) return run_program(argc, argv);
  const std::vector<std::string> problems = check_model_on_gpu(Scene(vicsek));
  for (const std::string& problem : problems) std::cerr << problem << '\n';
  return problems.empty() ? 0 : 1;
}
