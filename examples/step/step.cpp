// Steps a scene, changes a parameter on the way, and prints its measures.
#include <iostream>
#include <motes/engine.hpp>

int main(int argc, char** argv) try {
  const motes::Scene scene = motes::open_scene(argc > 1 ? argv[1] : "lar/vortex");
  motes::Engine engine(scene);
  engine.step(500);
  engine.set("count", 300);
  engine.step(500);

  const std::vector<double> values = engine.measure();
  for (std::size_t i = 0; i < values.size(); ++i)
    std::cout << scene.model->info().measures[i].key << ' ' << values[i] << '\n';
  std::cout << "particles " << engine.world().particles.size() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
