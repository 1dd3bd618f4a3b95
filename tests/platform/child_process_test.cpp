#include "platform/child_process.hpp"

#include <system_error>

#include "support/catch.hpp"

namespace motes::test {
namespace {

/// More than the connection to a child can buffer.
std::vector<std::uint8_t> large_input() { return std::vector<std::uint8_t>(4'000'000); }

}  // namespace

TEST_CASE("A child process gets all of its input") {
  ChildProcess child({"wc", "-c"}, {});
  CHECK(child.write(large_input()));
  CHECK(child.wait());
  CHECK(child.output_tail(100) == "4000000\n");
}

TEST_CASE("A child's arguments are not interpreted by a shell") {
  ChildProcess child({"printf", "%s|", "$HOME; true", "*"}, {});
  CHECK(child.wait());
  CHECK(child.output_tail(100) == "$HOME; true|*|");
}

TEST_CASE("A child that fails without reading leaves the end of its messages") {
  ChildProcess child({"sh", "-c", "echo first; echo last >&2; exit 3"}, {});
  CHECK_FALSE(child.write(large_input()));
  CHECK_FALSE(child.wait());
  CHECK(child.output_tail(8) == "st\nlast\n");
}

TEST_CASE("A wait for a stuck child can be given up") {
  ChildProcess child({"sleep", "600"}, [] { return true; });
  CHECK_THROWS_AS(child.write(large_input()), ChildProcess::GivenUp);
  CHECK_THROWS_AS(child.wait(), ChildProcess::GivenUp);
}

TEST_CASE("A program that does not exist cannot be started") {
  CHECK_THROWS_AS(ChildProcess({"motes-no-such-program"}, {}), std::system_error);
}

}  // namespace motes::test
