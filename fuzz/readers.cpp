// libFuzzer targets for every reader; scripts/fuzz runs them. A reader may throw InputError and
// nothing else, and what it accepts must run.

#include <cstdlib>
#include <iostream>

#include "core/edit.hpp"
#include "core/key_path.hpp"
#include "core/param_math.hpp"
#include "io/archive.hpp"
#include "io/base64.hpp"
#include "io/imports/imports.hpp"
#include "io/look_files.hpp"
#include "io/matrix_text.hpp"
#include "io/particle_csv.hpp"
#include "io/picture.hpp"
#include "io/picture_shape.hpp"
#include "io/png.hpp"
#include "io/scenes.hpp"
#include "io/stamps.hpp"
#include "io/track_fields.hpp"
#include "live/osc.hpp"
#include "live/sound_analysis.hpp"
#include "live/sound_file.hpp"
#include "models/crowd/plan/files.hpp"
#include "models/registry.hpp"
#include "motes/palette.hpp"
#include "play/creature_actions.hpp"
#include "seeds.hpp"
#include "tracks/compiled_track.hpp"

namespace motes::fuzz {
namespace {

constexpr std::size_t max_count_to_step = 200;

/// Sizes within the limits can take minutes and gigabytes, rightly.
bool is_small(const Params& params) {
  const auto at_most = [&](const char* key, double most) {
    return !params.has(key) || params[key].number() <= most;
  };
  const bool on_lattice = !params.has("radius");
  return count_in(params) <= max_count_to_step && at_most("predators", max_count_to_step) &&
         (!on_lattice || (at_most("world_width", 2000) && at_most("world_height", 2000)));
}

void run_a_little(const Document& document) {
  if (!is_small(document.moment ? document.moment->world.params : document.scene.params)) return;
  History history(document, {.backend = Backend::cpu, .threads = 1});
  history.step();
  history.simulation().frame();
  history.simulation().measure();
  const Particles& particles = history.world().particles.read();
  for (std::size_t column = 0; column < particles.column_count(); ++column) {
    for (const float value : particles[column]) {
      if (!std::isfinite(value)) throw std::logic_error("a step gave a number that is not finite");
    }
  }
  if (!document.recording) return;
  const auto* open = std::get_if<Open>(&document.recording->commands.front().command);
  if (open == nullptr || !is_small(open->scene.params)) return;
  history.seek(std::min<std::uint64_t>(document.recording->end - 1, 8));
  history.catch_up();
}

Document read_csv(std::string_view bytes) {
  Scene scene(*all_models()[static_cast<unsigned char>(bytes[0]) % all_models().size()]);
  std::vector<std::string> warnings;
  scene.particles =
      std::make_shared<ParticleTable>(parse_particle_csv(bytes.substr(1), *scene.model, warnings));
  if (scene.params.has("count"))
    scene.params.set("count", static_cast<double>(scene.particles->rows));
  return scene;
}

Document read_mohr(std::string_view bytes) {
  if (imports::is_zip(bytes)) return imports::mohr_zip(bytes);
  return bytes.find('\0') != std::string_view::npos ? imports::mohr_zip(packed_zip(bytes))
                                                    : imports::mohr_matrix(bytes);
}

/// With so few particles that it is run too.
Document thinned(Document document) {
  document.scene.params.set("count", 20);
  return document;
}

/// It also checks that the vector machine gives the bits of the reference loop.
Document read_rule(std::string_view bytes) {
  Document document = thinned(parse_document("a.rule", bytes));
  Params& params = document.scene.params;
  params.set("substeps", std::min(params["substeps"].integer(), 2));
  const auto hash_on = [&](Backend backend) {
    Simulation simulation(document,
                          {.backend = backend, .neighbors = Neighbors::grid, .threads = 1});
    simulation.step();
    return simulation.world().particles.read().hash();
  };
  if (hash_on(Backend::cpu) != hash_on(Backend::reference))
    throw std::logic_error("a rule gave two hashes");
  return document;
}

Document read_formula(std::string_view bytes) {
  Scene scene = open_scene("life");
  scene.params.set(std::vector<Change>{{"law", "formula"},
                                       {"formula", std::string(bytes)},
                                       {"world_width", 20},
                                       {"world_height", 20}});
  scene.check();
  return thinned(scene);
}

/// The first byte is the width. Each other one is a pixel, with two bits for each channel.
Document read_plan_picture(std::string_view bytes) {
  const int width = 1 + static_cast<unsigned char>(bytes[0]);
  Image picture({width, static_cast<int>(bytes.size() - 1) / width});
  picture.transparent = true;
  for (std::size_t i = 0; i < picture.rgba.size(); ++i) {
    const unsigned level = static_cast<unsigned char>(bytes[1 + i / 4]) >> (i % 4 * 2) & 3U;
    picture.rgba[i] = static_cast<std::uint8_t>(85 * level);
  }
  const Scene scene = open_scene("crowd");
  return edited(scene, crowd::plan_from_picture(picture, scene.params));
}

Document read_shape_picture(std::string_view bytes) {
  const Scene scene = thinned(open_scene("life")).scene;
  const Image picture =
      read_picture(is_png(bytes) ? mended_png(std::string(bytes)) : std::string(bytes));
  return edited(scene, changes_for_picture(picture, scene));
}

Document read_mask(std::string_view bytes) {
  return edited(thinned(open_scene("lar")).scene, {{"shape", std::string(bytes)}});
}

const Scene& small_life() {
  static const Scene scene = thinned(open_scene("life")).scene;
  return scene;
}

/// As `--track` takes it. A track may rightly ask for millions of particles, so only its values
/// are computed.
Document read_track(std::string_view bytes) {
  const Scene& scene = small_life();
  const Params params = scene.settled_params();
  const CompiledTrack compiled = checked_track(parse_track(bytes), *scene.model, params);
  for (const std::uint64_t step : {std::uint64_t{0}, std::uint64_t{7}, std::uint64_t{1} << 40U})
    compiled.value_at(step, params[compiled.track().key], {});
  return scene;
}

Document read_look(std::string_view bytes) {
  const Scene& scene = small_life();
  const Sprites sprites = scene.model->draw(scene.start()).sprites;
  return edited(scene, changes_for(parse_look(bytes), scene.params, sprites));
}

/// A palette's name, or colors as they are pasted from a palette site.
Document read_palette(std::string_view bytes) {
  return edited(small_life(), {{palette_key, std::string(bytes)}});
}

Document read_wav(std::string_view bytes) {
  std::optional<Sound> sound = parse_wav(std::string(bytes));
  if (!sound) throw InputError("damaged");
  MeasuredSound(std::move(*sound)).soundtrack(1);
  return small_life();
}

Document read_osc(std::string_view bytes) {
  OscRequests requests;
  requests.read({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  if (requests.settings.empty()) throw InputError("nothing to run");
  Scene scene = small_life();
  for (const auto& [path, sent] : requests.settings) {
    const Param param = part_at(scene.params.declaration(path), path);
    scene = edited(scene, {{path, osc_value_for(param, sent)}});
  }
  return scene;
}

/// Whatever is accepted is placed in a scene of each model, with all that it can bring.
Document read_stamp_text(std::string_view bytes) {
  const Stamp stamp = parse_stamp_text(
      is_stamp_text(bytes) ? std::string(bytes)
                           : "motes-stamp(" + to_base64(packed_snapshot(bytes)) + ")");
  if (stamp.particles.size() > max_count_to_step) return document_of(stamp);
  for (const char* model : {"lar", "life", "rule"}) {
    History history(thinned(open_scene(model)), {.backend = Backend::cpu, .threads = 1});
    place_stamp(history, stamp, {5, 5}, Bring::rules, 1);
    history.step();
  }
  return document_of(stamp);
}

using Reader = Document (*)(std::string_view);

const std::map<std::string, Reader> readers{
    {"preset", [](std::string_view bytes) { return parse_document("a.json", bytes); }},
    {"csv", read_csv},
    {"snapshot",
     [](std::string_view bytes) {
       return parse_document("a.motes",
                             is_archive(bytes) ? std::string(bytes) : packed_snapshot(bytes));
     }},
    {"png",
     [](std::string_view bytes) {
       return parse_document("a.png", mended_png(std::string(bytes)));
     }},
    {"matrix-bytes",
     [](std::string_view bytes) { return thinned(parse_document("a.bin", bytes)); }},
    {"matrix-floats",
     [](std::string_view bytes) { return thinned(parse_document("a.dat", bytes)); }},
    {"rule", read_rule},
    {"formula", read_formula},
    {"wkt", [](std::string_view bytes) { return parse_document("a.wkt", bytes); }},
    {"plan-picture", read_plan_picture},
    {"picture", read_shape_picture},
    {"mask", read_mask},
    {"track", read_track},
    {"look", read_look},
    {"palette", read_palette},
    {"wav", read_wav},
    {"osc", read_osc},
    {"stamp", read_stamp_text},
    {"mohr", read_mohr},
    {"hunar", [](std::string_view bytes) { return parse_document("a", bytes); }},
    {"sandbox", [](std::string_view bytes) {
       Document document = parse_document("a.json", bytes);
       return document.scene.params.has("count") ? thinned(document) : document;
     }}};

Reader chosen = nullptr;

}  // namespace
}  // namespace motes::fuzz

/// Takes `--reader=NAME`, and writes that reader's seeds into the folder that follows it.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  using namespace motes;
  constexpr std::string_view option = "--reader=";
  const std::string first = *argc > 2 ? (*argv)[1] : "";
  if (!first.starts_with(option)) {
    for (const auto& [name, reader] : fuzz::readers) std::cout << name << '\n';
    std::exit(0);
  }
  const std::string name = first.substr(option.size());
  fuzz::chosen = fuzz::readers.at(name);
  if (const Path corpus = (*argv)[2]; is_directory(corpus)) {
    int number = 0;
    for (const std::string& seed : fuzz::seeds_for(name))
      write_file(corpus / ("seed-" + std::to_string(++number)), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    if (size > 0)
      motes::fuzz::run_a_little(motes::fuzz::chosen({reinterpret_cast<const char*>(data), size}));
  } catch (const motes::InputError&) {
    return 0;
  }
  return 0;
}
