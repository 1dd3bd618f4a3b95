#include "platform/draft.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {

TEST_CASE("A draft replaces its target, or else leaves nothing behind") {
  const Scratch folder;
  folder.write("target.txt", "old");
  {
    const Draft dropped(folder / "");
    CHECK(files_in(folder) == 2);
  }
  CHECK(files_in(folder) == 1);

  Draft draft(folder / "");
  std::fputs("new", open_file(draft.path(), FileMode::overwrite).get());
  CHECK(folder.read("target.txt") == "old");
  draft.replace(folder / "target.txt");
  CHECK(folder.read("target.txt") == "new");
  CHECK(files_in(folder) == 1);
  CHECK(FileLock(folder / "target.txt").acquired());
}

TEST_CASE("Writing into a folder clears the drafts of dead processes, and only those") {
  const Scratch folder;
  OutputFile living(folder / "living.txt");
  living.write("whole");
  // A draft of this computer's that nobody holds is what a killed process leaves.
  const std::string name = living.draft().filename().string();
  const Path abandoned = folder.write(name.substr(0, name.rfind('-')) + "-0.part", "half");
  const Path recent_foreign = folder.write(".motes-0123abcd.part", "half");
  const Path old_foreign = folder.write(".motes-4567abcd.part", "half");
  const Path download = folder.write("film.part", "not ours");
  for (const Path& path : {old_foreign, download})
    last_write_time(path, last_write_time(path) - std::chrono::days(8));

  CHECK(run_motes({"convert", "lar", folder / "new.json"}).status == 0);
  CHECK_FALSE(exists(abandoned));
  CHECK_FALSE(exists(old_foreign));
  CHECK(exists(recent_foreign));
  CHECK(exists(download));
  living.commit();
  CHECK(folder.read("living.txt") == "whole");
}

}  // namespace motes::test
