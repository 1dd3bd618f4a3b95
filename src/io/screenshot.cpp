#include "io/screenshot.hpp"

#include "core/memory.hpp"
#include "io/preset.hpp"
#include "io/snapshot.hpp"

namespace motes {
namespace {

/// A larger world would not compress to within the limit.
constexpr std::size_t max_world_bytes = 8 * max_embedded_bytes;
constexpr std::size_t max_screenshot_bytes = std::size_t{4096} << 20U;

}  // namespace

PngPayload payload_of(const Document& document, bool with_snapshot,
                      std::vector<std::string>& warnings) {
  PngPayload payload{.preset = preset_text(document.scene)};
  if (!with_snapshot || !document.moment) return payload;
  if (bytes_of(document.moment->world) < max_world_bytes) {
    std::vector<std::string> ignored;
    for (const Document& version : {document, document.without_recording()}) {
      try {
        payload.snapshot = snapshot_bytes(version, ignored);
      } catch (const InputError& error) {
        warnings.push_back(error.what() + std::string(", so the picture carries the preset alone"));
        return payload;
      }
      if (payload.snapshot.size() <= max_embedded_bytes) return payload;
    }
  }
  warnings.emplace_back(
      "the snapshot would add more than 8 MB, so the picture carries the preset alone");
  return {.preset = std::move(payload.preset)};
}

bool carries_scene(const Path& path) {
  try {
    const PngPayload payload = read_png_payload(read_file(path, max_screenshot_bytes));
    return !payload.preset.empty() || !payload.snapshot.empty();
  } catch (const InputError&) {
    return false;
  }
}

Document parse_screenshot(std::string_view bytes) {
  const PngPayload payload = read_png_payload(bytes);
  if (!payload.snapshot.empty())
    return about("its snapshot", [&] { return parse_snapshot(payload.snapshot); });
  if (payload.preset.empty()) {
    throw InputError(
        "is a picture without a Motes scene in it. Only Motes's own pictures reopen, and editors "
        "and chat programs often strip what they carry. To start a scene in its shape, give it "
        "with --shape");
  }
  Document document = about("its preset", [&] { return parse_preset(payload.preset); });
  document.notes.emplace_back(
      "The picture carries a preset but no snapshot, so it starts from step 0.");
  return document;
}

}  // namespace motes
