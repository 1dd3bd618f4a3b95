#include "models/life/life.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

Scene two_species() {
  return scene_of("life", {"count=60", "matrix=[[1,2],[3,4]]", "passes=[[1,0],[0,0],[1,1]]"});
}

/// Each pass as its two digits, after the user has made this edit.
std::string passes_after(const std::vector<Change>& edit) {
  Params params = two_species().params;
  params.set(life::model().complete_edit(params, edit));
  std::string order;
  for (const Value& pass : params["passes"].list())
    order += std::to_string(pass[0].integer()) + std::to_string(pass[1].integer()) + " ";
  return order;
}

}  // namespace

TEST_CASE("However a species is added, it gets passes, and the old ones keep their order") {
  const std::string extended = "10 00 02 11 12 20 21 22 ";
  CHECK(passes_after({{"species", 3}}) == extended);
  CHECK(passes_after({{"matrix", Matrix(3).value()}}) == extended);
  CHECK(passes_after({{"generator", "snakes"}, {"species", 3}}) == extended);
  CHECK(passes_after({{"matrix", Value::List()}, {"species", 3}}) == extended);

  CHECK(passes_after({{"matrix", Matrix(2).value()}}) == "10 00 11 ");
  CHECK(passes_after({{"species", 3}, {"passes", Value::List()}}).empty());
  CHECK_THROWS_WITH(passes_after({{"species", 33}}), mentions("the limit is 1024"));
}

TEST_CASE("An added species gets particles even if the last one has none") {
  Params params =
      scene_of("life", {"matrix=[[0,0,0],[0,0,0],[0,0,0]]", "species_shares=[2,4,0]"}).params;
  params.set(life::model().complete_edit(params, {{"species", 4}}));
  CHECK(params["species_shares"] == Value(Value::List{2, 4, 0, 2}));
}

TEST_CASE("A recorded edit that added a species without passes replays without them") {
  const Params params = two_species().params;
  for (const Change& change : life::model().revise(params, {{"species", 3}}, 1))
    CHECK(change.key != "passes");
}

}  // namespace motes::test
