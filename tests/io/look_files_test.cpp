#include "io/look_files.hpp"

#include "io/png.hpp"
#include "io/saves.hpp"
#include "models/registry.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("Every look, and any shuffled one, fits every model and changes only the picture") {
  std::vector<NamedLook> looks(built_in_looks().begin(), built_in_looks().end());
  for (std::uint64_t seed = 0; seed < 8; ++seed) looks.push_back(shuffled_look({seed, "test"}));
  for (const Model* model : all_models()) {
    const World world = Scene(*model).start();
    const Sprites sprites = model->draw(world).sprites;
    for (const NamedLook& look : looks) {
      INFO(model->info().name << ", " << look.name);
      const SplitEdit edit =
          split_edit(*model, world.params, changes_for(look, world.params, sprites), 1);
      CHECK(edit.physics.empty());
      Params params = world.params;
      params.set(edit.look);
      CHECK(params["view.palette"] == look["view.palette"]);
      if (sprites.shape == Sprites::Shape::thread) CHECK(params["view.trail"].number() > 0);
    }
  }
}

TEST_CASE("A saved look carries a model's own colors to another model") {
  const Scene from = scene_of("lar", {"view.rest_color=#102030", "view.fast_color=#F0E0D0",
                                      "view.style=sphere", "view.glow=0.25"});
  const Scratch folder;
  const std::string file = folder.write(
      "mine.json", look_text(look_of("Mine", from.params, from.model->draw(from.start()).sprites)));
  run_motes({"run", "flock", "--look", file, "--set", "view.glow=2", "--steps", "0", "--save",
             folder / "flock.json"});
  const Params params = read_document(folder / "flock.json").scene.params;
  CHECK(params["view.palette"] == Value(Value::List{"#102030", "#F0E0D0"}));
  CHECK(params["view.style"] == Value("sphere"));
  CHECK(params["view.glow"] == Value(2));
}

TEST_CASE("A look of format 1 opens") {
  const NamedLook look = parse_look(read_file(fixture("looks/format-1.json"), 1U << 20U));
  CHECK(look.name == "Harbor");
  CHECK(look["view.style"] == Value("streak"));
  CHECK(look["view.fog"] == Value(0.5));
}

TEST_CASE("--look takes a picture's colors, and says what is wrong with anything else") {
  const Scratch folder;
  Image red({4, 4});
  for (std::size_t i = 0; i < red.rgba.size(); i += 4) red.rgba[i] = 200;
  write_png(folder / "red.png", red);
  const Params params = scene_of("lar").params;
  CHECK(changes_for_look(folder / "red.png", params, {}).at(0).value ==
        Value(Value::List{"#C80000"}));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"golden", R"(did you mean "gold")"},
      {folder.write("a.json", R"({"model": "lar"})"), "is a preset, and not a look"},
      {folder.write("b.json", R"({"view": {"span": 3}})"), "view.span"},
      {folder.write("c.json", R"({"format": 2})"), "needs a newer Motes"},
      {folder.write("d.jpg", "words"), "d.jpg: is not a PNG or JPEG"}};
  for (const auto& [name, cause] : cases)
    CHECK_THROWS_WITH(changes_for_look(name, params, {}), mentions(cause));
}

TEST_CASE("Renaming a save keeps all of it, and replaces no other") {
  const Scratch folder;
  const std::string hash =
      run_motes({"run", "lar/vortex", "--steps", "9", "--save", folder / "a.motes"})
          .summary()
          .at("hash")
          .text();
  const Path snapshot = rename_save(folder / "a.motes", "Zoë's whirl");
  CHECK(snapshot == folder / "Zoë's whirl.motes");
  CHECK(read_document(snapshot).scene.name == "Zoë's whirl");
  CHECK(run_motes({"run", snapshot, "--replay"}).summary().at("hash").text() == hash);

  const Path preset = rename_save(folder.write("b.json", R"({"model": "lar", "seed": 7})"), "c");
  CHECK(read_document(preset).scene.name == "c");
  CHECK(read_document(preset).scene.seed == 7);
  const std::string other = folder.write("d.json", R"({"model": "life"})");
  CHECK_THROWS_WITH(rename_save(other, "c"), mentions("Another of your saves"));
  CHECK_THROWS_WITH(rename_save(other, "../e"), mentions("slash"));
  CHECK(files_in(folder) == 3);
}

TEST_CASE("A deleted save comes back, also beside a new one of its name") {
  const Scratch folder;
  const Path deleted = delete_save(folder.write("a.json", "first"));
  CHECK_FALSE(std::filesystem::exists(folder / "a.json"));
  folder.write("a.json", "second");
  restore_save(deleted, folder / "a.json");
  CHECK(folder.read("a.json") == "second");
  CHECK(folder.read("a-2.json") == "first");
}

}  // namespace motes::test
