#pragma once

#include <map>
#include <string>

namespace motes::test {

/// The bytes of a zip with these entries, deflated.
std::string zip_of(const std::map<std::string, std::string>& entries);

}  // namespace motes::test
