#include "check/contracts.hpp"
#include "gpu/gpu.hpp"
#include "motes/check.hpp"
#include "play/engine_options.hpp"
#include "window/gl_context.hpp"

namespace motes {

std::vector<std::string> check_model_on_gpu(const Scene& scene) {
  if (scene.model->info().law == nullptr) return check_model(scene);
  const OffscreenGl opengl;
  Gpu gpu([&] { opengl.context.make_current(); });
  require_backend({.backend = Backend::gpu, .gpu = &gpu}, *scene.model, scene.params);
  return check::check_scene(scene, &gpu);
}

}  // namespace motes
