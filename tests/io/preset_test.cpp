#include "io/preset.hpp"

#include "io/json.hpp"

#include "models/registry.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("Every built-in preset is named, described, and survives saving") {
  for (const auto& [key, scene] : built_in_presets()) {
    INFO(key);
    CHECK(!scene.name.empty());
    CHECK(!scene.description.empty());
    const Scene reopened = parse_preset(preset_text(scene));
    CHECK(reopened.params == scene.settled_params());
    CHECK(preset_text(reopened) == preset_text(scene));
  }
  for (const Model* model : all_models()) {
    const ModelInfo& info = model->info();
    CHECK(open_scene(info.name + "/" + info.showcase).model->info().name == info.name);
  }
}

TEST_CASE("Saving writes every key with the shortest digits, and keeps text as text") {
  Scene scene = scene_of("lar", {"lead=0.1", "swirl=0.30000000000000004"}, max_seed);
  scene.name = "\"Zoë\"\n%s\\";
  scene.events = {{30, {{"view.arrows", true}, {"count", 7}}}};
  const std::string text = preset_text(scene);
  CHECK_THAT(text, mentions("\"lead\": 0.1,") && mentions("0.30000000000000004") &&
                       mentions("\"count\": 800,"));
  const Value saved = parse_json(text);
  CHECK(saved.at("params").record().size() + saved.at("view").record().size() ==
        scene.params.table().size());
  const Scene reopened = parse_preset(text);
  CHECK(reopened.name == scene.name);
  CHECK(reopened.seed == max_seed);
  CHECK(reopened.events.at(0).changes.at(1).value == Value(7));
}

TEST_CASE("A preset as people type it reads like a clean one") {
  const Scene scene = parse_preset(
      "\xEF\xBB\xBF// mine\r\n{\"model\": \"LAR\", /* few */\r\n\"params\": {\"count\": 80.0, "
      "\"layout\": \"Disc\"}}\r\n");
  CHECK(scene.params == scene_of("lar", {"count=80", "layout=disc"}).params);
}

TEST_CASE("A preset keeps its tags, notes and pinned keys") {
  const Scene typed = parse_preset(R"({"model": "life", "tags": "figure 3",
      "notes": ["Look.", "", "Then stir."], "pinned": ["count", " matrix[0][1]", "count"]})");
  const Scene scene = parse_preset(preset_text(typed));
  CHECK(scene.tags == std::vector<std::string>{"figure 3"});
  CHECK(scene.notes == "Look.\n\nThen stir.");
  CHECK(scene.pinned == std::vector<std::string>{"count", "matrix[0][1]"});
}

TEST_CASE("A bad preset is refused with the cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" \n", "is empty"},
      {std::string(33, '['), "nested too deep"},
      {"[1]", "must be an object"},
      {"{}", "no \"model\""},
      {"{\n\"model\": \"lar\",\n}", "line 3"},
      {std::string("{\0}\0", 4), "UTF-16"},
      {R"({"model": "lra"})", "did you mean \"lar\""},
      {R"({"format": 3, "novelty": 1})", "newer Motes"},
      {R"({"model": "lar", "parms": {}})", "did you mean \"params\""},
      {R"({"model": "lar", "seed": -1})", "seed is -1"},
      {R"({"model": "lar", "params": {"lead": 1, "lead": 2}})", "\"lead\" is repeated"},
      {R"({"model": "lar", "params": {"count": 33554433}})", "count is 33554433"},
      {R"({"model": "lar", "pinned": ["swirll"]})", "pinned: unknown key \"swirll\""},
      {R"({"model": "lar", "tags": [3]})", "tags[0] is 3"},
      {R"({"model": "lar", "view": {"trial": 0}})", "view.trail"},
      {R"({"model": "lar", "events": [{"step": 1, "set": {"lead": "x"}}]})",
       "events[0]: lead is \"x\""},
      {R"({"model": "life", "events": [{"step": 4, "set": {"radii": [[1]]}}]})",
       "step 4: radii is for 1 species"},
  };
  for (const auto& [text, cause] : cases) CHECK_THROWS_WITH(parse_preset(text), mentions(cause));
  const Scratch folder;
  CHECK_THROWS_WITH(
      read_document(folder.write("big.json", std::string(max_preset_bytes + 1, ' '))).scene,
      mentions("big.json: is larger than the limit of 16 MiB"));
}

TEST_CASE("A setting is JSON or a bare word") {
  const Params params = scene_of("flock").params;
  CHECK(parse_setting("attractors=[[1,2,3]]", params).value[0][2] == Value(3));
  CHECK(parse_setting("current=.5", params).value == Value(0.5));
  CHECK(parse_setting("text=2026", params).value == Value("2026"));
  CHECK(parse_setting("text=a=b", params).value == Value("a=b"));
  CHECK(parse_setting(R"(text="a\nb")", params).value == Value("a\nb"));
  CHECK_THROWS_WITH(parse_setting("count", params), mentions("KEY=VALUE"));
}

// The fixtures hold every default. A missing key takes its default, so these may never change.
TEST_CASE("Stored presets open, and the defaults are still theirs") {
  for (const Model* model : all_models()) {
    INFO(model->info().name);
    const std::string folder = model->info().name == "rule" ? "format-2/" : "format-1/";
    CHECK(read_document(fixture(folder + model->info().name + ".json")).scene.params ==
          Scene(*model).settled_params());
  }
}

}  // namespace motes::test
