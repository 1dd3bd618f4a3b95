#include "io/png.hpp"

#include <algorithm>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {

TEST_CASE("A picture's preset is found behind its pixels too") {
  const Scratch folder;
  write_png(folder / "a.png", Image({4, 4}), {"the preset", "the snapshot"});
  std::string bytes = folder.read("a.png");
  const auto start_of = [&](const char* type) {
    return bytes.begin() + static_cast<std::ptrdiff_t>(bytes.find(type)) - 4;
  };
  std::rotate(start_of("iTXt"), start_of("IDAT"), start_of("IEND"));
  REQUIRE(bytes.find("IDAT") < bytes.find("iTXt"));
  CHECK(read_png_payload(bytes).preset == "the preset");
  CHECK(read_png_payload(bytes).snapshot == "the snapshot");
  CHECK_THROWS_WITH(read_png_payload(bytes.substr(0, bytes.size() - 12)), mentions("cut short"));
}

TEST_CASE("A preset that Pillow would refuse to unpack is stored as it is") {
  const Scratch folder;
  for (const std::size_t size : {1'000'000U, 1'100'000U}) {
    const std::string preset(size, 'a');
    write_png(folder / "a.png", Image({4, 4}), {preset});
    const std::string bytes = folder.read("a.png");
    const bool is_compressed = bytes.size() < size;
    CHECK(is_compressed == (size < 1'048'576));
    CHECK(read_png_payload(bytes).preset.size() == size);
  }
}

}  // namespace motes::test
