#include <csignal>
#include <thread>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Runs the program with no file allowed to grow beyond 20 kB, which is as good as a full disk.
Outcome run_short_of_room(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"prlimit", "--fsize=20000", MOTES_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process(command).wait();
}

/// In the script, $0 is the program and $1 the file.
Outcome run_in_shell(const std::string& script, const std::string& file) {
  return Process({"sh", "-c", script, MOTES_PROGRAM, file}).wait();
}

}  // namespace

TEST_CASE("A full disk is reported") {
  const Outcome outcome = run_motes({"run", "lar", "--steps", "0", "--csv", "/dev/full"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, mentions("no space left"));
}

TEST_CASE("An interrupted run still writes its outputs") {
  const int signal = GENERATE(SIGINT, SIGHUP);
  std::signal(signal, SIG_DFL);  // The program would inherit the wish of a `nohup`.
  const Scratch folder;
  Process run({MOTES_PROGRAM, "run", "lar", "--steps", "1000000000", "--metrics", folder / "m.csv",
               "--csv", folder / "end.csv"});
  const auto has_begun = [&] {
    std::error_code gone;
    return std::any_of(std::filesystem::directory_iterator(folder / ""), {},
                       [&](const auto& file) { return file.file_size(gone) > 0 && !gone; });
  };
  while (!has_begun()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  run.signal(signal);
  CHECK_THAT(run.wait().errors, mentions("interrupted"));
  CHECK(folder.read("end.csv").starts_with("id,x,y,vx,vy\n"));
}

TEST_CASE("When the disk fills, every output says so and the old files stay") {
  const Scratch folder;
  const std::map<std::string, std::string> outputs{{"--csv", "a.csv"},
                                                   {"--save", "a.motes"},
                                                   {"--png", "a.png"},
                                                   {"--trajectory", "a.xyz"},
                                                   {"--video", "a.gif"}};
  std::vector<std::string> arguments{"run", "lar/coral", "--steps", "3", "--size", "500x500"};
  for (const auto& [option, name] : outputs)
    arguments.insert(arguments.end(), {option, folder.write(name, "old")});
  const Outcome outcome = run_short_of_room(arguments);
  CHECK(outcome.status == 1);
  CHECK(files_in(folder) == outputs.size());
  for (const auto& [option, name] : outputs) {
    CHECK_THAT(outcome.errors, mentions(name + ": "));
    CHECK(folder.read(name) == "old");
  }
}

TEST_CASE("A kill during a save leaves the old file whole") {
  const Scratch folder;
  const std::string target = folder / "work.motes";
  bool caught_writing = false;
  for (int tries = 0; tries < 10 && !caught_writing; ++tries) {
    write_document(target, scene_of("lar"));
    const std::string old = folder.read("work.motes");
    Process run({MOTES_PROGRAM, "run", "silk", "--set", "count=1000000", "--steps", "0",
                 "--backend", "cpu", "--save", target});
    const auto is_new_content = [&](const std::filesystem::directory_entry& file) {
      std::error_code gone;
      return file.file_size(gone) > old.size() && !gone;
    };
    while (std::none_of(std::filesystem::directory_iterator(folder / ""), {}, is_new_content))
      std::this_thread::yield();
    run.signal(SIGKILL);
    run.wait();
    caught_writing = files_in(folder) == 2;
    if (caught_writing) {
      CHECK(folder.read("work.motes") == old);
    } else {
      CHECK(read_document(target).scene.model->info().name == "silk");
    }
  }
  CHECK(caught_writing);
}

TEST_CASE("An output to a redirected standard output is added to that file") {
  const Scratch folder;
  run_in_shell(R"("$0" run lar --steps 1 --metrics /dev/stdout >>"$1")",
               folder.write("log", "old\n"));
  CHECK(folder.read("log").starts_with("old\nstep,mean_speed"));
  CHECK_THAT(folder.read("log"), mentions("\n1,") && mentions("\n{\"model\""));
}

TEST_CASE("A reader that leaves ends the run, and the other outputs are written") {
  const Scratch folder;
  run_in_shell(R"("$0" run lar --steps 1000000000 --trajectory /dev/stdout --csv "$1" | head -n 1)",
               folder / "end.csv");
  CHECK(folder.read("end.csv").starts_with("id,x,y,vx,vy\n"));
}

#ifndef MOTES_ADDRESS_SANITIZER  // It reserves terabytes.
TEST_CASE("A step that fails leaves the outputs of the one before") {
  const Scratch folder;
  const std::string scene = folder.write(
      "a.json", R"({"model": "lar", "events": [{"step": 3, "set": {"count": 33554432}}]})");
  const Outcome outcome = Process({"prlimit", "--as=3000000000", MOTES_PROGRAM, "run", scene,
                                   "--steps", "9", "--save", folder / "end.motes"})
                              .wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, mentions("MiB of memory"));
  CHECK(read_document(folder / "end.motes").moment->world.step == 3);
}
#endif

}  // namespace motes::test
