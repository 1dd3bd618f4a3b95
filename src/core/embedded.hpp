#pragma once

#include <span>
#include <string_view>

namespace motes {

/// A file that the build put into the program; see `motes_embed` in cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

/// The content of a file that is known to be among `files`.
std::string_view embedded_file(std::span<const EmbeddedFile> files, std::string_view name);

std::span<const EmbeddedFile> embedded_shaders();
std::span<const EmbeddedFile> embedded_rule_sources();
std::span<const EmbeddedFile> embedded_presets();
std::span<const EmbeddedFile> embedded_fonts();
std::span<const EmbeddedFile> embedded_symbol_fonts();
std::span<const EmbeddedFile> embedded_thumbnails();
std::span<const EmbeddedFile> embedded_bench_scenes();

}  // namespace motes
