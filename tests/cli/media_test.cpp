#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("A run in pieces, through a snapshot and a picture, ends like a run in one go") {
  const Scratch folder;
  run_motes({"run", "lar/clusters", "--steps", "10", "--save", folder / "a.motes"}).summary();
  run_motes({"run", folder / "a.motes", "--set", "swirl=1", "--steps", "7", "--png",
             folder / "b.png", "--size", "64x64"})
      .summary();
  const Value resumed = run_motes({"run", folder / "b.png", "--steps", "3"}).summary();
  Scene whole = scene_of("lar/clusters");
  whole.events = {{10, {{"swirl", 1}}}};
  CHECK(resumed.at("step") == Value(20));
  CHECK(resumed.at("hash") == Value(hex_hash(hash_after(whole, 20))));
  CHECK(run_motes({"run", folder / "b.png", "--replay"}).summary().at("hash") ==
        Value(hex_hash(hash_after(whole, 17))));
  CHECK_THAT(run_motes({"run", folder / "b.png", "--replay", "--neighbors", "all-pairs"}).errors,
             mentions("differs from the saved one"));
  CHECK_THAT(run_motes({"run", "lar", "--replay"}).errors,
             mentions("no snapshot with a recording"));
}

TEST_CASE("A snapshot remembers how pairs were found, since that decides the bits") {
  const Scratch folder;
  run_motes(
      {"run", "lar", "--steps", "10", "--neighbors", "all-pairs", "--save", folder / "a.motes"})
      .summary();
  const Value expected =
      hex_hash(hash_after(scene_of("lar"), 20, on(Backend::cpu, Neighbors::all_pairs)));
  REQUIRE(expected != Value(hex_hash(hash_after(scene_of("lar"), 20))));
  CHECK(run_motes({"run", folder / "a.motes", "--steps", "10", "--set", "view.glow=1"})
            .summary()
            .at("hash") == expected);
  CHECK(run_motes({"run", folder / "a.motes", "--steps", "20", "--replay"}).summary().at("hash") ==
        expected);
}

TEST_CASE("Running on from a snapshot leaves its past as it was, and counts rows from its step") {
  const Scratch folder;
  run_motes({"run", "lar", "--steps", "7", "--backend", "gpu", "--save", folder / "gpu.motes"})
      .summary();
  run_motes({"run", folder / "gpu.motes", "--steps", "1", "--save", folder / "gpu.motes"})
      .summary();
  CHECK(read_document(folder / "gpu.motes").recording->commands[0].engine.device.value().gpu);

  run_motes({"run", "lar", "--steps", "7", "--save", folder / "a.motes"}).summary();
  const Value switched =
      run_motes({"run", folder / "a.motes", "--neighbors", "all-pairs", "--steps", "10", "--save",
                 folder / "b.motes", "--metrics", folder / "m.csv", "--every", "5"})
          .summary();
  CHECK(switched.at("hash") != Value(hex_hash(hash_after(scene_of("lar"), 17))));
  CHECK(run_motes({"run", folder / "b.motes", "--replay"}).summary().at("hash") ==
        switched.at("hash"));
  CHECK_THAT(folder.read("m.csv"), mentions("\n7,") && mentions("\n12,") && mentions("\n17,"));
}

TEST_CASE("A video has exactly one frame for every so many steps, for odd sizes and names too") {
  const Scratch folder;
  for (const std::string ending : {".mp4", ".webm", ".GIF"}) {
    const std::string path = folder / ("-i: 100% 'odd' $(x) %03d" + ending);
    run_motes({"run", "lar", "--steps", "23", "--every", "2", "--size", "65x33", "--fps", "30",
               "--video", path})
        .summary();
    CHECK(video_facts(path) == (ending == ".mp4" ? "66,34,11" : "65,33,11"));
  }
  CHECK(files_in(folder) == 3);
  run_motes({"run", "silk", "--steps", "6", "--every", "3", "--size", "65x33", "--video",
             folder / "f.png", "--png", folder / "end.png"})
      .summary();
  CHECK(files_in(folder) == 6);
  CHECK(read_png(folder / "f-00002.png").rgba == read_png(folder / "end.png").rgba);
  CHECK(read_png(folder / "f-00001.png").rgba != read_png(folder / "end.png").rgba);
}

TEST_CASE(
    "A missing or failing ffmpeg is reported, and harms neither the old file nor the other "
    "outputs") {
  const Scratch folder;
  const Scratch programs;
  const auto run = [&] {
    return Process({"env", "PATH=" + programs / "", MOTES_PROGRAM, "run", "lar", "--steps", "20",
                    "--size", "400x300", "--video", folder.write("old.mp4", "precious"), "--save",
                    folder / "end.motes"})
        .wait();
  };
  CHECK_THAT(run().errors, mentions("old.mp4: needs the program ffmpeg"));
  std::filesystem::permissions(
      programs.write("ffmpeg", "#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n"),
      std::filesystem::perms::owner_all);
  const Outcome outcome = run();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, mentions("ffmpeg failed: No space left on device"));
  CHECK(folder.read("old.mp4") == "precious");
  CHECK(files_in(folder) == 2);
  CHECK(read_document(folder / "end.motes").moment->world.step == 20);
}

TEST_CASE("A trajectory is extended XYZ") {
  const Scratch folder;
  run_motes({"run", "life", "--set", "gain=0", "--set", "jitter=0", "--set", "friction_decay=1",
             "--set", "max_speed=0", "--particles",
             folder.write("in.csv", "x,y,vx,vy,species\n1,2,0.5,0,3\n"), "--steps", "5", "--every",
             "4", "--trajectory", folder / "t.xyz"})
      .summary();
  const std::string comment =
      "1\nLattice=\"144 0 0 0 144 0 0 0 0.8\" Origin=\"0 0 -0.4\" "
      "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1:symbols:S:1:Z:I:1 pbc=\"T T F\" "
      "Step=";
  CHECK(folder.read("t.xyz") == comment + "0\nType3 1 2 0 0.5 0 0 0.4 0 X 4\n" + comment +
                                    "4\nType3 3 2 0 0.5 0 0 0.4 0 X 4\n");
}

TEST_CASE("With OpenGL 3.1, as on a Raspberry Pi, every model runs and draws") {
  const Scratch folder;
  for (const Scene& scene : small_scenes()) {
    INFO(scene.model->info().name);
    write_document(folder / "scene.json", scene);
    Process({"env", "MESA_GL_VERSION_OVERRIDE=3.1", MOTES_PROGRAM, "run", folder / "scene.json",
             "--set", "view.glow=1", "--steps", "200", "--size", "200x200", "--png",
             folder / "a.png"})
        .wait()
        .summary();
    CHECK(lit_share(read_png(folder / "a.png")) > 0.002);
  }
  CHECK_THAT(Process({"env", "MESA_GL_VERSION_OVERRIDE=3.1", MOTES_PROGRAM, "run", "lar", "--steps",
                      "1", "--backend", "gpu"})
                 .wait()
                 .errors,
             mentions("needs OpenGL 4.3"));
}

}  // namespace motes::test
