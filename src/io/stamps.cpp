#include "io/stamps.hpp"

#include <algorithm>

#include "core/creatures/editing.hpp"
#include "core/text.hpp"
#include "io/base64.hpp"
#include "io/folders.hpp"
#include "io/png.hpp"
#include "io/preset.hpp"
#include "io/snapshot.hpp"

namespace motes {
namespace {

constexpr std::string_view stamp_text_start = "motes-stamp(";
constexpr char stamp_text_end = ')';
/// What tells a stamp's snapshot from any other.
constexpr const char* stamp_tag = "stamp";
constexpr std::size_t max_stamp_file_bytes = 4 * max_embedded_bytes;
constexpr std::size_t max_stamp_name_bytes = 80;

std::string stamp_snapshot(Stamp stamp) {
  stamp.scene.tags = {stamp_tag};
  std::vector<std::string> no_warnings;  // They would be about a recording.
  std::string bytes = snapshot_bytes(document_of(stamp), no_warnings);
  if (bytes.size() > max_embedded_bytes) {
    throw InputError(with_commas(stamp.particles.size()) +
                     " particles take more than the 8 MB that a stamp can hold. Choose Keep only "
                     "this, and save a snapshot instead.");
  }
  return bytes;
}

/// A scene that was opened from a stamp keeps the tag, but is saved with a recording.
bool is_stamp(const Document& document) {
  return !document.recording && std::ranges::count(document.scene.tags, stamp_tag) > 0;
}

Stamp stamp_in(const Document& document) {
  if (!is_stamp(document)) throw InputError("is a whole scene, and not a stamp");
  const World& world = document.moment->world;
  require_creature_host(*document.scene.model);
  if (world.particles.size() == 0) throw InputError("is a stamp without particles");
  Stamp stamp{Scene(*document.scene.model), world.particles.read()};
  stamp.scene.name = document.scene.name;
  stamp.scene.seed = world.seed;
  stamp.scene.params = world.params;
  return stamp;
}

/// The name as it was typed, without what some file system would refuse or hide.
std::string stamp_file_stem(std::string_view name) {
  std::string stem(trimmed(name));
  std::ranges::replace_if(
      stem,
      [](char c) {
        return static_cast<unsigned char>(c) < ' ' ||
               std::string_view("/\\:*?\"<>|.").find(c) != std::string_view::npos;
      },
      '-');
  if (stem.size() > max_stamp_name_bytes) {
    std::size_t end = max_stamp_name_bytes;
    while (end > 0 && (static_cast<unsigned char>(stem[end]) & 0xC0U) == 0x80U) --end;  // UTF-8.
    stem.resize(end);
  }
  return stem.empty() ? "Stamp" : stem;
}

}  // namespace

Document document_of(const Stamp& stamp) {
  return Document(
      std::make_shared<Moment>(Moment{std::make_shared<Scene>(stamp.scene), stamp.world()}));
}

std::string stamp_text(const Stamp& stamp) {
  return std::string(stamp_text_start) + to_base64(stamp_snapshot(stamp)) + stamp_text_end;
}

bool is_stamp_text(std::string_view text) {
  return text.find(stamp_text_start) != std::string_view::npos;
}

Stamp parse_stamp_text(std::string_view text) {
  if (!is_stamp_text(text)) throw InputError("is not a stamp");
  text.remove_prefix(text.find(stamp_text_start) + stamp_text_start.size());
  const std::size_t end = text.find(stamp_text_end);
  if (end == std::string_view::npos) throw InputError("is cut short");
  return stamp_in(parse_snapshot(from_base64(text.substr(0, end))));
}

void write_stamp(const Path& path, const Stamp& stamp, const Image& thumbnail) {
  write_png(path, thumbnail, {preset_text(stamp.scene), stamp_snapshot(stamp)});
}

Stamp parse_stamp_picture(std::string_view bytes) {
  const PngPayload payload = read_png_payload(bytes);
  if (payload.snapshot.empty()) throw InputError("is a picture without a stamp in it");
  return stamp_in(parse_snapshot(payload.snapshot));
}

Stamp read_stamp(const Path& path) {
  return about(path.string(), [&] {
    Stamp stamp = parse_stamp_picture(read_file(path, max_stamp_file_bytes));
    stamp.scene.name = path.stem().string();
    return stamp;
  });
}

bool is_stamp_file(const Path& path) {
  if (ending_of(path) != ".png") return false;
  try {
    read_stamp(path);
    return true;
  } catch (const InputError&) {
    return false;  // Opening it as a scene says what is wrong.
  }
}

Path stamps_folder() { return user_data_folder() / "motes" / "stamps"; }

std::vector<SavedStamp> saved_stamps() {
  std::vector<std::pair<std::filesystem::file_time_type, Path>> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(stamps_folder(), absent)) {
    if (ending_of(entry.path()) == ".png" && entry.is_regular_file(absent))
      files.emplace_back(entry.last_write_time(absent), entry.path());
  }
  std::sort(files.rbegin(), files.rend());
  std::vector<SavedStamp> stamps;
  for (const auto& [time, file] : files) {
    stamps.push_back({file, {}});
    try {
      stamps.back().thumbnail = decode_thumbnail(read_file(file, max_stamp_file_bytes));
    } catch (const InputError&) {
      continue;  // It is listed without a picture, and choosing it says what is wrong.
    }
  }
  return stamps;
}

Path save_stamp(Stamp stamp, const std::string& name, const Image& thumbnail) {
  make_folder(stamps_folder());
  Path file = unused_path(stamps_folder(), stamp_file_stem(name), ".png");
  stamp.scene.name = file.stem().string();
  write_stamp(file, stamp, thumbnail);
  return file;
}

}  // namespace motes
