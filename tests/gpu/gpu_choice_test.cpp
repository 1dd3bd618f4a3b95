#include "window/gpu_choice.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {

TEST_CASE("A graphics device is called by its number, or by a part of its name that no other has") {
  const std::vector<GraphicsDevice> devices{
      {"Mesa Intel(R) UHD 620", {}}, {"NVIDIA H100", {}}, {"NVIDIA H100", {}}};
  CHECK(&gpu_called("2", devices) == &devices[1]);
  CHECK(&gpu_called("intel", devices) == &devices[0]);
  CHECK(&gpu_called("3: NVIDIA H100", devices) == &devices[2]);
  CHECK_THROWS_WITH(gpu_called("nvidia", devices), mentions("names several GPUs"));
  CHECK_THROWS_WITH(
      gpu_called("6", devices),
      mentions("names no GPU; this computer has 1: Mesa Intel(R) UHD 620; 2: NVIDIA"));
}

TEST_CASE("A saved choice of GPU survives an update of the system") {
  const std::vector<GraphicsDevice> before{
      {"Mesa Intel(R) UHD 620 (KBL GT2)", {}},
      {"AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-18-amd64)", {}}};
  const std::vector<GraphicsDevice> after{
      before[0], {"AMD Radeon RX 6800 (radeonsi, navi21, LLVM 19.1.7, DRM 3.61, 6.12.9)", {}}};
  const std::vector<std::string> saved = lasting_gpu_labels(before);
  CHECK(saved[0] == "1: Mesa Intel(R) UHD 620");
  CHECK(&gpu_called(saved[1], after) == &after[1]);
}

TEST_CASE("--gpu runs on the device that `motes info` lists, and refuses an unknown one") {
  const auto run_on = [](const char* name) {
    return run_motes({"run", "lar", "--steps", "1", "--backend", "gpu", "--gpu", name});
  };
  const std::string name = run_on("1").summary().at("renderer").text();
  CHECK_THAT(run_motes({"info"}).out, mentions("1: " + name));
  const Outcome unknown = run_on("no such card");
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.errors, mentions("--gpu"));
}

}  // namespace motes::test
