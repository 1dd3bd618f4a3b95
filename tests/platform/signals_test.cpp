#include "platform/signals.hpp"

#include <csignal>

#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("Only the user's own second request to stop counts as one") {
  const Interruption interruption(Interruption::Second::is_noted);
  CHECK_FALSE(Interruption::requested());
  std::raise(SIGPIPE);
  std::raise(SIGPIPE);
  CHECK(Interruption::requested());
  CHECK_FALSE(Interruption::requested_again());
  std::raise(SIGTERM);
  CHECK(Interruption::requested_again());
}

TEST_CASE("A hangup that was ignored stays ignored, as under nohup") {
  const auto original = std::signal(SIGHUP, SIG_IGN);
  {
    const Interruption interruption;
    std::raise(SIGHUP);
    CHECK_FALSE(Interruption::requested());
  }
  std::signal(SIGHUP, original);
}

}  // namespace motes::test
