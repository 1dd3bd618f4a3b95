#include "app/search/search_entry.hpp"

#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("The search wants every word, and ranks titles over keywords over help") {
  const std::vector<SearchEntry> entries{
      {.title = "Trail", .note = "Look", .keywords = "view.trail", .help = "It may glow."},
      {.title = "Halo", .keywords = "view.glow bloom"},
      {.title = "Inner glow"},
      {.title = "Glowworms", .keywords = "figure 17"},
      {.title = "Glow", .note = "Look", .keywords = "figure 1"},
      {.title = "Afterglow"}};
  using Found = std::vector<std::size_t>;
  CHECK(best_matches(entries, "glow") == Found{4, 3, 2, 1, 0});
  CHECK(best_matches(entries, "  GLOW look ") == Found{4, 0});
  CHECK(best_matches(entries, "view.glow") == Found{1, 0});
  CHECK(best_matches(entries, "figure 1") == Found{4});
  CHECK(best_matches(entries, "") == Found{0, 1, 2, 3, 4, 5});
  CHECK(best_matches(entries, "glow %s").empty());
}

}  // namespace motes::test
