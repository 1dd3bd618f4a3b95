#include "core/embedded.hpp"

#include <stdexcept>
#include <string>

namespace motes {

std::string_view embedded_file(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.content;
  }
  throw std::logic_error("the program was built without " + std::string(name));
}

}  // namespace motes
