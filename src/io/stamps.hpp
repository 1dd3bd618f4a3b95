#pragma once

#include "core/creatures/stamp.hpp"
#include "core/document.hpp"
#include "core/image.hpp"
#include "io/files.hpp"

/// A stamp is stored as a snapshot of its particles alone: in a picture of them for a file, and in
/// Base64 for the clipboard. The writers throw InputError if that is over 8 MB, and the readers if
/// there is no sound stamp.
namespace motes {

/// The stamp alone in the scene that it lives by.
Document document_of(const Stamp& stamp);

std::string stamp_text(const Stamp& stamp);
/// Whether a text is meant as a stamp, though it may be damaged.
bool is_stamp_text(std::string_view text);
/// Text around the stamp is skipped, and so are the line breaks that mail programs put into it.
Stamp parse_stamp_text(std::string_view text);

void write_stamp(const Path& path, const Stamp& stamp, const Image& thumbnail);
Stamp parse_stamp_picture(std::string_view bytes);
Stamp read_stamp(const Path& path);
/// Whether the file is a stamp, and not an ordinary screenshot or anything else.
bool is_stamp_file(const Path& path);

/// One of the user's stamps. Its name is that of its file, which may have been renamed.
struct SavedStamp {
  Path file;
  Image thumbnail;

  std::string name() const { return file.stem().string(); }
};

Path stamps_folder();
/// The newest first.
std::vector<SavedStamp> saved_stamps();
/// Into that folder, with a number after the name if that is taken. Returns the file.
Path save_stamp(Stamp stamp, const std::string& name, const Image& thumbnail);

}  // namespace motes
