#include "io/files.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {

TEST_CASE("A file that is not committed leaves the old one whole, and nothing else") {
  const Scratch folder;
  const std::string path = folder.write("kept.txt", "old");
  OutputFile(path).write("new");
  CHECK(folder.read("kept.txt") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder / ""), {}) == 1);
  CHECK(unused_path(folder / "", "kept", ".txt").filename() == "kept-2.txt");
  CHECK(file_stem_for("../My Zoë/2!") == "my-zoë-2");
}

}  // namespace motes::test
