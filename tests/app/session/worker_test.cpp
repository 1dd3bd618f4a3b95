#include "app/session/worker.hpp"

#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("A worker does its work in order, and reports on the thread that polls") {
  std::string done;
  std::string reported;
  const std::thread::id here = std::this_thread::get_id();
  Worker worker;
  for (const char letter : std::string("abcd")) {
    worker.post(
        [&, letter] {
          if (letter == 'c') throw std::runtime_error("!");
          done += letter;
        },
        [&, letter](const std::optional<std::string>& failure) {
          if (std::this_thread::get_id() == here)
            reported += failure.value_or(std::string(1, letter));
        });
    worker.poll();
  }
  worker.drain();
  CHECK(done == "abd");
  CHECK(reported == "ab!d");
  CHECK(worker.unfinished() == 0);
}

}  // namespace motes::test
