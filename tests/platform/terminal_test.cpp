#include "platform/terminal.hpp"

#include "platform/child_process.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("The shell reads a quoted word back as it was") {
  CHECK(shell_word("lar/coral") == "lar/coral");
  for (const std::string text : {"", "two words", "it's", "$HOME `true` *", "a\nb\\"}) {
    ChildProcess shell({"sh", "-c", "printf '[%s]' " + shell_word(text)}, {});
    CHECK(shell.wait());
    CHECK(shell.output_tail(100) == "[" + text + "]");
  }
}

}  // namespace motes::test
