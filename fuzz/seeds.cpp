#include "seeds.hpp"

#include <zlib.h>

#include "io/archive.hpp"
#include "io/base64.hpp"
#include "io/json.hpp"
#include "io/look_files.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"
#include "io/screenshot.hpp"
#include "io/snapshot.hpp"
#include "io/stamps.hpp"
#include "io/track_fields.hpp"
#include "models/registry.hpp"
#include "motes/creatures.hpp"
#include "play/documents.hpp"
#include "support/creature_edits.hpp"
#include "support/random_rules.hpp"
#include "support/sample_pictures.hpp"
#include "support/sounds.hpp"
#include "support/zips.hpp"

namespace motes::fuzz {
namespace {

using namespace std::string_literals;

std::string_view take_until_zero(std::string_view& rest) {
  const std::string_view part = rest.substr(0, rest.find('\0'));
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

Stamp small_stamp(const Model& model) {
  Scene scene(model);
  scene.params.set("count", 4);
  return lift_stamp(scene, scene.start(), {0, 1, 2});
}

Document small_performance(const Model& model) {
  Scene scene(model);
  if (scene.params.has("count")) scene.params.set("count", 6);
  History history(scene, {.backend = Backend::cpu, .threads = 1});
  history.edit_tracks({{parse_track("view.glow=base + bass * midi(7)")}}, "");
  history.set_live_inputs({.sound = SoundLevels{9, 9, 9, 9, 255},
                           .controllers = Controllers{1},
                           .camera = CameraPose{.span = 50}});
  for (const Tool& tool : model.info().tools) {
    history.apply(
        Dab{{.tool = tool.key, .at = {30, 30}, .previous = {30, 30}, .begins = true, .radius = 1}});
    history.step();
  }
  if (creature_host(model) != nullptr) {
    const std::array stamps{small_stamp(model)};
    Random random(1, "seed");
    for (int kind = test::creature_edit_kinds; kind-- > 0;)
      test::handle_creatures(history, kind, stamps, random, 1);
  }
  history.apply(SetParams{{{"view.glow", 1}}});
  history.apply(HoldBrush{Brush{.tool = "repel", .radius = 5, .strength = 1}});
  history.step();
  return document_so_far(history);
}

/// The size in words of each block that a table within the value names.
void find_blocks(const Value& value, std::map<std::size_t, std::size_t>& sizes) {
  if (value.is_list()) {
    for (const Value& item : value.list()) find_blocks(item, sizes);
  }
  if (!value.is_record()) return;
  for (const auto& [key, field] : value.record()) find_blocks(field, sizes);
  if (value.find("columns") == nullptr) return;
  for (const auto& [name, block] : value.at("columns").record())
    sizes[static_cast<std::size_t>(block.number())] =
        static_cast<std::size_t>(value.at("count").number());
}

std::string unpacked_snapshot(const std::string& bytes) {
  const ArchiveReader archive(bytes);
  std::map<std::size_t, std::size_t> sizes;
  find_blocks(archive.header(), sizes);
  std::string unpacked = compact_json(archive.header()) + '\0';
  for (const auto& [block, size] : sizes) {
    std::string words(4 * size, '\0');
    archive.read(block, std::as_writable_bytes(std::span(words)));
    unpacked += static_cast<char>(size) + words;
  }
  return unpacked;
}

std::vector<std::string> stamp_seeds() {
  std::vector<std::string> seeds;
  for (const Model* model : all_models()) {
    if (creature_host(*model) == nullptr) continue;
    const std::string text = stamp_text(small_stamp(*model));
    const std::size_t start = text.find('(') + 1;
    seeds.push_back(text);
    seeds.push_back(unpacked_snapshot(from_base64(text.substr(start, text.size() - 1 - start))));
  }
  return seeds;
}

std::string written(const char* name, const std::function<void(const Path&)>& write) {
  const Path path = unused_path(std::filesystem::temp_directory_path(), "motes-seed", name);
  write(path);
  std::string bytes = read_file(path, max_preset_bytes);
  std::filesystem::remove(path);
  return bytes;
}

std::vector<std::string> seeds_of_each_model(const std::string& target) {
  std::vector<std::string> seeds;
  std::vector<std::string> warnings;
  for (const Model* model : all_models()) {
    const Document document = small_performance(*model);
    if (target == "preset") seeds.push_back(preset_text(document.scene));
    if (target == "snapshot") {
      seeds.push_back(snapshot_bytes(document, warnings));
      seeds.push_back(unpacked_snapshot(seeds.back()));
    }
    for (const bool with_snapshot : {false, true}) {
      if (target != "png") break;
      seeds.push_back(written(".png", [&](const Path& path) {
        write_png(path, Image({2, 2}), payload_of(document, with_snapshot, warnings));
      }));
    }
  }
  return seeds;
}

std::vector<std::string> rule_seeds() {
  std::vector<std::string> seeds;
  for (const auto& [key, scene] : built_in_presets()) {
    if (scene.params.has("source")) seeds.push_back(scene.params["source"].text());
  }
  for (std::uint64_t seed = 0; seed < 30; ++seed)
    seeds.push_back(test::random_rule(Random(seed, "seed"), false));
  return seeds;
}

std::vector<std::string> track_seeds() {
  return {
      "gain=base * (1 + bass) + 0.1 * sin(tau * seconds / 4) * midi(7)",
      R"(matrix[0][1]={"keys": [[0, 0], [5, 0.6, "hold"], [9, 0]], "ease": "linear", "loop": true})",
      R"(view.background={"formula": "beat", "colors": ["#000000", "#201040"]})",
      R"(view.palette=[[0, ["#FF0000", "#00FF00"]], [9, ["#0000FF", "#FFFFFF"]], [20, "ember"]])",
      "view.center=[[0, [1, 2]], [10, [30, 40]]]"};
}

std::vector<std::string> look_seeds() {
  std::vector<std::string> seeds;
  for (const NamedLook& look : built_in_looks()) seeds.push_back(look_text(look));
  return seeds;
}

std::vector<std::string> osc_seeds() {
  const std::string cell = "/motes/set/matrix/0/1\0\0\0,f\0\0\x3F\0\0\0"s;
  return {cell,
          "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x20"s + cell,
          "/motes/set/view.center\0\0,ii\0\0\0\0\3\0\0\0\4"s,
          "/motes/set/law\0\0,s\0\0tent\0\0\0\0"s,
          "/motes/preset\0\0\0,s\0\0lar\0"s,
          "/motes/midi/7\0\0\0,f\0\0\x3F\0\0\0"s,
          "/motes/pause\0\0\0\0,T\0\0"s};
}

}  // namespace

std::vector<std::string> seeds_for(const std::string& target) {
  if (target == "track") return track_seeds();
  if (target == "look") return look_seeds();
  if (target == "palette")
    return {"ember", "#123, #ABCDEF80; 0x445566", "example.org/102030-405060-a0b0c0"};
  if (target == "osc") return osc_seeds();
  if (target == "wav") return {test::wav_of(test::tone(440), 0.01, 8000)};
  if (target == "csv") {
    std::vector<std::string> seeds;
    for (char model = 0; model < 6; ++model) {
      seeds.push_back(
          model +
          "id,x,y,z,vx,vy,species,state\n0,10,20,3,1,0,0,free\n1,40,50.5,6,0,-1,1,waiting\n"s);
      seeds.push_back(model + "# id x (m) y z note\n1 10 20 1 \"a\n1 30 20 1 \"b\"\n"s);
      seeds.push_back(model + "Title\r\n\"X\";Y;Z\r\n10,5;20;1\r\n;;\r\n"s);
    }
    return seeds;
  }
  if (target == "matrix-bytes" || target == "matrix-floats") {
    return {written(target == "matrix-bytes" ? ".bin" : ".dat",
                    [](const Path& path) { write_document(path, open_scene("life")); })};
  }
  if (target == "mohr") {
    const std::string parts =
        "boundaries = \"clamped\"\nradius = 0.1\nfriction = 0.9\nforce = 2\n\0"
        "1\t-0.5\n0.25\t0\n\0x\ty\tvx\tvy\tcolor\n0.5\t0.5\t2.5E-4\t0\t1\n0.55\t0.5\t0\t0\t0\n"s;
    return {parts,
            packed_zip(parts),
            "1\t-0.5\n0.25\t0\n",
            "[[1, 2], [3, 4]]",
            ",0,1\n0,1.0,2.0\n1,3.0,4.0\n",
            "A = [1 2 ...\n; 3 4] % rules",
            "float m[2][2] = {{1.f, 2}, /* b */ {3, np.int64(4)}};",
            "\\begin{bmatrix} 1 & 2 \\\\ 3 & 4 \\end{bmatrix}",
            "1.0e+03 *\n| a | 1 | 2 |\n|---|\n| b | 3 | 4 |"};
  }
  if (target == "rule") return rule_seeds();
  if (target == "stamp") return stamp_seeds();
  if (target == "formula")
    return {"a * sin(pi * r / radius)", "if(r < core_radius, -1, a / r^2) + length(vec(r, a))"};
  if (target == "wkt") {
    return {"POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0), (3 2, 5.5 2, 4 4, 3 2))",
            "SRID=1;GEOMETRYCOLLECTION (MULTIPOLYGON Z (((0 0 1, 4 0 1, 4 4 1)), EMPTY),\r\n"
            "polygon((4 0,9 -1e0,4 4)))"};
  }
  if (target == "plan-picture") {
    // Five pixels wide: dark walls around a white floor, with a green exit.
    const std::string wall(5, '\xC0');
    return {"\x04" + wall + "\xC0\xFF\xFF\xFF\xC0\xC0\xFF\xFF\xFF\xCC" + wall};
  }
  if (target == "picture")
    return {test::sample_png(), test::sample_jpeg(6, true), test::sample_jpeg(3, false)};
  if (target == "mask") return {"4x3 #FF0000 #0000FF 2a.b 4. a3b"};
  if (target == "hunar") {
    std::string line;
    for (int i = 0; i < 32; ++i) line += i % 8 < 4 ? "-12.5 " : "80 ";
    return {line + "5 5 5 5 0.5 "};
  }
  if (target == "sandbox") {
    return {R"({"v":1,"meta":{"name":"A","description":"B"},"types":["forces","radii","colors"],)"
            R"("matrices":{"forces":[[1,0],[0.5,-1]],"minRadius":[[20,20],[9,9]],)"
            R"("maxRadius":[[60,60],[40,40]]},"colors":["#FF0000","#00ff00"]})"};
  }
  std::vector<std::string> seeds = seeds_of_each_model(target);
  for (auto& [key, scene] :
       target == "preset" ? built_in_presets() : std::vector<BuiltInPreset>()) {
    if (scene.params.has("count")) scene.params.set("count", 20);
    seeds.push_back(preset_text(scene));
  }
  return seeds;
}

std::string packed_snapshot(std::string_view unpacked) {
  const std::string_view header = take_until_zero(unpacked);
  ArchiveWriter archive;
  while (!unpacked.empty()) {
    const std::size_t size = 4 * std::min<std::size_t>(static_cast<unsigned char>(unpacked[0]),
                                                       (unpacked.size() - 1) / 4);
    archive.add(std::as_bytes(std::span(unpacked.substr(1, size))));
    unpacked.remove_prefix(1 + size);
  }
  return archive.finish(header);
}

std::string mended_png(std::string png) {
  for (std::size_t at = 8; at + 12 <= png.size();) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i)
      length = length << 8U | static_cast<unsigned char>(png[at + i]);
    if (at + 12 + length > png.size()) break;
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(&png[at + 4]), 4 + length);
    for (std::size_t i = 0; i < 4; ++i)
      png[at + 8 + length + i] = static_cast<char>(sum >> (24 - 8 * i));
    at += 12 + length;
  }
  return png;
}

std::string packed_zip(std::string_view unpacked) {
  std::map<std::string, std::string> entries{{"img.png", ""}};
  for (const char* name : {"physics.toml", "matrix.tsv", "particles.tsv"}) {
    if (const std::string_view part = take_until_zero(unpacked); !part.empty())
      entries[name] = part;
  }
  return test::zip_of(entries);
}

}  // namespace motes::fuzz
