#include "io/snapshot.hpp"

#include <zlib.h>

#include "io/archive.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "io/screenshot.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

std::string bytes_of(const Document& document) {
  std::vector<std::string> warnings;
  return snapshot_bytes(document, warnings);
}

Document at_its_start(Document document) {
  document.moment = nullptr;
  return document;
}

/// A sound archive of three LAR particles at rest, after `edit` has had its way with the header.
std::string forged(const std::function<Value(const Value& moment)>& edit,
                   std::array<float, 3> x = {1, 2, 3},
                   std::array<std::uint32_t, 3> ids = {0, 1, 2}) {
  const std::string sound = bytes_of(scene_of("lar", {"count=3"}));
  ArchiveWriter archive;
  archive.add(std::as_bytes(std::span(ids)));
  for (int column = 0; column < 4; ++column) archive.add(std::as_bytes(std::span(x)));
  const Value header = ArchiveReader(sound).header();
  return archive.finish(compact_json(header.with("moment", edit(header.at("moment")))));
}

}  // namespace

TEST_CASE("Resuming a snapshot equals never having stopped, and its recording replays") {
  for (const Scene& scene : small_scenes()) {
    INFO(scene.model->info().name);
    History history(scene, {});
    perform(history, 150, Random(3, "before"));
    history.apply(HoldBrush{});
    const Document saved = parse_snapshot(bytes_of(document_so_far(history)));

    History replayed(at_its_start(saved), {.threads = 1});
    while (replayed.world().step < 150) replayed.step();
    CHECK(state_of(replayed.world()) == state_of(history.world()));

    History resumed(saved, {});
    for (History* each : {&history, &resumed}) perform(*each, 30, Random(4, "after"));
    CHECK(state_of(resumed.world()) == state_of(history.world()));
    for (History* each : {&history, &resumed}) each->apply(Restart{9});
    CHECK(state_of(resumed.world()) == state_of(history.world()));
  }
}

TEST_CASE(
    "A snapshot keeps events that are pending, those that are past, and a start from a file") {
  Scene scene = with_particles(scene_of("lar"), {{0, 0, 1, 0}, {9, 0, 0, 1}, {0, 12, 0, 0}});
  scene.events = {{2, {{"swirl", 2}}}, {8, {{"attraction", 90}}}};
  History history(scene, {});
  for (int step = 0; step < 5; ++step) history.step();
  Simulation resumed(parse_snapshot(bytes_of(document_so_far(history).without_recording())), {});
  CHECK(
      (resumed.world().params["swirl"] == Value(2) && resumed.scene().params["swirl"] == Value(0)));
  advance(resumed, 10);
  CHECK(hash_of(resumed) == hash_after(scene, 15));
  resumed.apply(Restart{1});
  CHECK(hash_of(resumed) == hash_after(scene, 0));
}

TEST_CASE("A snapshot from the past can keep its future, a change of engine included") {
  History history(scene_of("lar"), {});
  perform(history, 20, Random(1, "first"));
  history.use_engine(Backend::cpu, Neighbors::all_pairs);
  perform(history, 20, Random(1, "second"));
  const std::uint64_t ending = state_of(history.world());
  history.seek(10);
  history.catch_up();
  for (const Document& document :
       {parse_snapshot(bytes_of(whole_document(history))), excerpt(history, 5, 40)}) {
    History opened(document, {});
    while (opened.world().step < 40) opened.step();
    CHECK(state_of(opened.world()) == ending);
    opened.open(scene_of("lar"));
    CHECK(opened.simulation().options().neighbors == Neighbors::automatic);
  }
  CHECK(document_so_far(history).recording->end == 10);
}

TEST_CASE("Every truncation and every flipped bit of a snapshot is refused") {
  const std::string sound = bytes_of(scene_of("lar", {"count=5"}));
  const auto is_refused = [](const std::string& bytes) {
    try {
      parse_document("damaged.motes", bytes);
    } catch (const InputError&) {
      return true;
    }
    return false;
  };
  REQUIRE(!is_refused(sound));
  std::size_t refused = 0;
  for (std::size_t i = 0; i < sound.size(); ++i) {
    refused += is_refused(sound.substr(0, i)) ? 1 : 0;
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = sound;
      flipped[i] = static_cast<char>(flipped[i] ^ (1 << bit));
      refused += is_refused(flipped) ? 1 : 0;
    }
  }
  CHECK(refused == 9 * sound.size());
}

TEST_CASE("A snapshot with a good checksum is still checked") {
  const auto same = [](const Value& moment) { return moment; };
  const auto counting = [](double count) {
    return [=](const Value& moment) {
      return moment.with("particles", moment.at("particles").with("count", count));
    };
  };
  CHECK(parse_snapshot(forged(same)).moment->world.particles.read()[0][2] == 3);
  CHECK_THROWS_WITH(parse_snapshot(forged(counting(2))), mentions("stated particle count"));
  CHECK_THROWS_WITH(parse_snapshot(forged(counting(33'000'000))),
                    mentions("stated particle count"));
  CHECK_THROWS_WITH(parse_snapshot(forged(counting(4e7))), mentions("33554432"));
  CHECK_THROWS_WITH(parse_snapshot(forged(same, {1, NAN, 3})), mentions("column x holds"));
  CHECK_THROWS_WITH(parse_snapshot(forged(same, {1, 2, 3}, {0, 1, 1})), mentions("same id"));

  const auto with_novelty = [](const Value& moment) {
    Value::Record fields = moment.record();
    fields.emplace_back("novelty", 1);
    return Value(fields);
  };
  CHECK_THROWS_WITH(parse_snapshot(forged(with_novelty)), mentions("needs a newer Motes"));

  std::string newer = forged(same);
  newer[8] = 3;
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(newer.data()), newer.size() - 4);
  for (std::size_t i = 0; i < 4; ++i)
    newer[newer.size() - 4 + i] = static_cast<char>(sum >> (8 * i));
  CHECK_THROWS_WITH(parse_snapshot(newer), mentions("needs a newer Motes"));
}

TEST_CASE("A picture reopens at its moment, or says what it lacks") {
  const Scratch folder;
  History history(scene_of("life/bugs", {"count=200"}), {});
  perform(history, 20, Random(1, "picture"));
  std::vector<std::string> warnings;
  const auto reopened = [&](const PngPayload& payload) {
    write_png(folder / "a.png", Image({40, 30}), payload);
    return read_document(folder / "a.png");
  };
  CHECK(state_of(reopened(payload_of(document_so_far(history), true, warnings)).moment->world) ==
        state_of(history.world()));
  CHECK(read_png(folder / "a.png").size == Size{40, 30});
  CHECK_THROWS_WITH(parse_document("cut.png", folder.read("a.png").substr(0, 900)),
                    mentions("cut short"));

  CHECK_THROWS_WITH(
      parse_document("liar.png", folder.read("a.png").substr(0, 33) + "\x7f\xff\xff\xffiTXt"),
      mentions("cut short"));

  const Document plain = reopened(payload_of(document_so_far(history), false, warnings));
  CHECK(!plain.moment);
  CHECK(plain.scene.params == history.world().params);
  CHECK_THAT(plain.notes.at(0), mentions("from step 0"));
  CHECK_THROWS_WITH(reopened({}), mentions("a.png: is a picture without a Motes scene"));
  CHECK(warnings.empty());
}

TEST_CASE("A snapshot of over 8 MB stays out of a picture") {
  History history(scene_of("silk", {"count=600000"}), {});
  std::vector<std::string> warnings;
  const PngPayload payload = payload_of(document_so_far(history), true, warnings);
  CHECK(
      (payload.snapshot.empty() && parse_preset(payload.preset).params["count"] == Value(600'000)));
  CHECK_THAT(warnings.at(0), mentions("8 MB"));
}

// These files stand for what users have stored. They must open forever, and are never made anew.
TEST_CASE("Snapshots of format 1 open whole") {
  const Value hashes =
      parse_json(read_file(fixture("format-1/snapshot-hashes.json"), max_preset_bytes));
  REQUIRE(hashes.record().size() == 7);
  for (const auto& [name, hash] : hashes.record()) {
    INFO(name);
    const Document document = read_document(fixture("format-1/" + name));
    CHECK(document.moment->world.particles.read().hash() == std::stoull(hash.text(), nullptr, 16));
    History replayed(at_its_start(document), {});
    while (replayed.world().step < document.moment->world.step) replayed.step();
    // A model may have gained scalars since, such as the crowd's watch for locks.
    World arrived = replayed.world();
    std::erase_if(arrived.scalars, [&](const auto& each) {
      return !document.moment->world.scalars.contains(each.first);
    });
    CHECK(state_of(arrived) == state_of(document.moment->world));
  }
}

}  // namespace motes::test
