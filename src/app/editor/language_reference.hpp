#pragma once

#include <string>

#include "app/ui/widgets.hpp"

namespace motes {

/// Every word of the rule language with a sentence on it, and a field to search them.
class LanguageReference {
 public:
  void draw(ImVec2 size);

 private:
  std::string search_;
};

}  // namespace motes
