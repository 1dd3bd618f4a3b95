#include "app/browse/catalog.hpp"

#include <fmt/core.h>

#include "core/embedded.hpp"
#include "core/param_math.hpp"
#include "core/text.hpp"
#include "explore/variation.hpp"
#include "io/folders.hpp"
#include "io/png.hpp"
#include "io/saves.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t steps_for_thumbnail = 400;
constexpr std::size_t max_thumbnail_particles = 30'000;
constexpr std::size_t max_thumbnail_bytes = 4U << 20U;

/// A hash of the file's path, time and size, so that a changed file gets a new thumbnail.
std::string thumbnail_name(const Path& path) {
  std::error_code ignored;
  const auto written =
      static_cast<std::uint64_t>(fs::last_write_time(path, ignored).time_since_epoch().count());
  return fmt::format("{:016x}.png",
                     Random(written, path.string(), fs::file_size(path, ignored)).bits());
}

void cache_thumbnail(const std::string& name, const Image& image) {
  make_folder(thumbnails_folder());
  write_png(thumbnails_folder() / name, image);
}

std::string count_text(const Scene& scene) {
  return find_role(scene.params.table(), Param::Role::count) != nullptr
             ? with_commas(count_in(scene.params))
             : "";
}

/// Files that are `known` and unchanged are not read again.
std::vector<Catalog::Item> find_saves(const std::vector<Catalog::Item>& known) {
  std::vector<Catalog::Item> saves;
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(user_presets_folder(), no_folder)) {
    if (!entry.is_regular_file(no_folder) || entry.path().filename().string().starts_with('.'))
      continue;
    const std::string key = thumbnail_name(entry.path());
    if (const auto same = std::find_if(known.begin(), known.end(),
                                       [&](const auto& item) { return item.key == key; });
        same != known.end()) {
      saves.push_back(*same);
      continue;
    }
    try {
      Document document = read_document(entry.path());
      // A screenshot cannot be given another name than its file's.
      if (document.scene.name.empty() || ending_of(entry.path()) == ".png")
        document.scene.name = entry.path().stem().string();
      saves.push_back({key, entry.path(), document.scene,
                       document.moment ? "step " + with_commas(document.moment->world.step)
                                       : count_text(document.scene)});
    } catch (const std::exception&) {
      continue;  // It stays out of the lists; opening it by name says what is wrong.
    }
  }
  std::sort(saves.begin(), saves.end(),
            [](const auto& a, const auto& b) { return a.path < b.path; });
  return saves;
}

Image stored_thumbnail(const Catalog::Item& item) {
  if (item.path.empty()) {
    for (const EmbeddedFile& file : embedded_thumbnails()) {
      if (file.name == item.key + ".jpg") return decode_thumbnail(file.content);
    }
    return {};
  }
  try {
    return decode_thumbnail(read_file(thumbnails_folder() / item.key, max_thumbnail_bytes));
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

Catalog::Catalog(Session& session, RenderQueue& render_queue)
    : session_(session), render_queue_(render_queue) {
  for (const auto& [key, scene] : built_in_presets())
    items_.push_back({key, {}, scene, count_text(scene)});
  refresh();
}

void Catalog::refresh() {
  const auto saves = std::make_shared<std::vector<Item>>();
  worker_.post([saves, known = items_] { *saves = find_saves(known); },
               [this, saves](const std::optional<std::string>& failure) {
                 if (failure) return;
                 std::erase_if(items_, [](const Item& item) { return !item.path.empty(); });
                 items_.insert(items_.begin(), saves->begin(), saves->end());
               });
}

void Catalog::open(const Item& item) {
  if (item.path.empty()) return session_.open(item.scene);
  session_.open_file(item.path);
}

Path Catalog::rename(const Item& item, const std::string& name) {
  Path renamed = rename_save(item.path, name);
  std::error_code has_none;
  fs::rename(thumbnails_folder() / item.key, thumbnails_folder() / thumbnail_name(renamed),
             has_none);
  return renamed;
}

const ImageTexture* Catalog::thumbnail(const Item& item) {
  const auto [place, fresh] = thumbnails_.try_emplace(item.key);
  std::optional<ImageTexture>& picture = place->second;
  if (fresh) {
    if (const Image image = stored_thumbnail(item); !image.rgba.empty()) {
      picture.emplace(image);
    } else {
      render_thumbnail(item);
    }
  }
  return picture ? &*picture : nullptr;
}

void Catalog::render_thumbnail(const Item& item) {
  const auto image = std::make_shared<std::optional<Image>>();
  const bool large = count_in(item.scene.params) > max_thumbnail_particles;
  render_queue_.post(
      "", large ? miniature_of(item.scene) : item.scene, {.backend = Backend::cpu},
      [image, key = item.key](History& history, const KeepGoing& keep_going) {
        *image = picture_at(history, steps_for_thumbnail, {.size = thumbnail_size}, keep_going);
        if (*image) cache_thumbnail(key, **image);
      },
      [this, image, key = item.key](const std::optional<std::string>&) {
        if (*image) thumbnails_[key].emplace(**image);
      });
}

void Catalog::keep_thumbnail(const Path& saved, Image image) {
  if (saved.parent_path() != user_presets_folder()) return;
  worker_.post(
      [saved, image = std::move(image)] { cache_thumbnail(thumbnail_name(saved), image); });
  refresh();
}

}  // namespace motes
