#include "platform/file_lock.hpp"

#include "platform/child_process.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {

TEST_CASE("A file has one lock at a time, and keeps its content") {
  const Scratch folder;
  const Path path = folder.write("file", "content");
  {
    const FileLock first(path);
    CHECK(first.acquired());
    CHECK_FALSE(first.held_by_another());
    // A failed attempt closes the file, which must not release the first lock.
    CHECK_FALSE(FileLock(path).acquired());
    CHECK(FileLock(path).held_by_another());
  }
  CHECK(FileLock(path).acquired());
  CHECK(folder.read("file") == "content");
}

TEST_CASE("Nobody holds the lock of a file that cannot be made") {
  const Scratch folder;
  const FileLock lock(folder / "missing/file");
  CHECK_FALSE(lock.acquired());
  CHECK_FALSE(lock.held_by_another());
}

TEST_CASE("A child process does not inherit a lock") {
  const Scratch folder;
  std::optional<FileLock> lock(folder / "file");
  ChildProcess child({"sh", "-c", "cat >/dev/null"}, {});
  // More than any buffer holds, so that the child is running by the time that this returns.
  REQUIRE(child.write(std::vector<std::uint8_t>(4'000'000)));
  lock.reset();
  CHECK(FileLock(folder / "file").acquired());
}

}  // namespace motes::test
