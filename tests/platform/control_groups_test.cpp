#include "platform/unix/control_groups.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {

TEST_CASE("The memory limit is the lowest of a control group and its parents") {
  const Scratch root;
  for (const char* folder : {"user/app", "memory/docker"})
    std::filesystem::create_directories(root / folder);
  root.write("user/app/memory.max", "max\n");
  root.write("user/memory.max", "400000000\n");
  root.write("memory.max", "900000000\n");
  root.write("memory/docker/memory.limit_in_bytes", "250000000\n");
  const auto limit_for = [&](const std::string& membership) {
    return control_group_limit(root.write("membership", membership), root / "");
  };
  CHECK(limit_for("0::/user/app\n") == 400'000'000);
  CHECK(limit_for("7:cpu,cpuacct:/user\n4:memory:/docker\n") == 250'000'000);
  CHECK(limit_for("7:cpu:/user\n") == std::nullopt);
}

}  // namespace motes::test
