#include <regex>
#include <sstream>

#include "io/files.hpp"
#include "io/preset.hpp"
#include "models/rule/rule.hpp"
#include "rule/names.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

std::string rule_manual() {
  return read_file(Path(MOTES_SOURCE_DIR) / "docs" / "rules.md", max_preset_bytes);
}

/// The code blocks that are marked as rules.
std::vector<std::string> manual_examples() {
  const std::string page = rule_manual();
  const std::string opening = "```rule\n";
  std::vector<std::string> examples;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
    at += opening.size();
    examples.push_back(page.substr(at, page.find("```", at) - at));
  }
  return examples;
}

Scene scene_of_example(const std::string& text) {
  return parse_document("example.rule", text).scene;
}

}  // namespace

TEST_CASE("Every example in the manual of rules runs, without a warning or a notice") {
  const std::vector<std::string> examples = manual_examples();
  REQUIRE(examples.size() >= 10);
  for (const std::string& text : examples) {
    INFO(text);
    Simulation simulation(scene_of_example(text), {});
    advance(simulation, 20);
    CHECK(all_finite(simulation));
    CHECK(simulation.model().advise(simulation.world()).empty());
  }
}

TEST_CASE("The tutorial's flock orders itself, and only with alignment") {
  const std::vector<std::string> examples = manual_examples();
  const auto flock = std::ranges::find_if(
      examples, [](const std::string& text) { return text.starts_with("# Birds match"); });
  REQUIRE(flock != examples.end());
  Simulation simulation(scene_of_example(*flock), {});
  CHECK(measured(simulation, "order") < 0.1);
  advance(simulation, 1200);
  CHECK(measured(simulation, "order") > 0.8);
  simulation.apply(SetParams{{{"alignment", 0}}});
  simulation.apply(Restart{1});
  advance(simulation, 1200);
  CHECK(measured(simulation, "order") < 0.3);
}

TEST_CASE("The manual's mistakes get the messages that it quotes, and its corrections compile") {
  const std::string page = rule_manual();
  std::istringstream lines(page.substr(page.find("| You wrote |")));
  const std::regex row(R"(\| `([^`]+)` \| `(?:` )?(.+?)(?: `)?` \| `([^`]+)` \|)");
  int rows = 0;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    std::smatch cells;
    if (!std::regex_match(line, cells, row)) continue;
    INFO(line);
    ++rows;
    const rule::Report report = rule::check_text(cells.str(1));
    const std::string message = report.error ? report.error->message : "no error";
    CHECK_THAT(message, mentions(cells.str(2)));
    CHECK_FALSE(rule::check_text(cells.str(3)).error);
  }
  CHECK(rows >= 9);
}

TEST_CASE("The manual mentions every name of the language and every built-in rule") {
  const std::string page = rule_manual();
  for (const rule::BuiltInName& each : rule::built_in_names()) {
    INFO(each.name);
    CHECK(page.find("`" + std::string(each.name)) != std::string::npos);
  }
  for (const auto& [key, scene] : built_in_presets()) {
    INFO(key);
    if (key.starts_with("rule/"))
      CHECK(page.find("| `" + key.substr(key.find('/') + 1) + "` |") != std::string::npos);
  }
}

}  // namespace motes::test
