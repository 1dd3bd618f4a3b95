#pragma once

#include <string>
#include <string_view>

#include "motes/params.hpp"

/// A path is a key followed by indices and field names, which reaches into a list, matrix or
/// record: `matrix[0][2]` or `groups[1].inflow`. Indices count from 0. A plain key is a path too.
namespace motes {

/// The key that a path begins with.
std::string_view key_of(std::string_view path);
inline bool is_path(std::string_view path) { return key_of(path).size() != path.size(); }

/// Whether `path` names the same as `outer`, or a part of it.
bool lies_within(std::string_view path, std::string_view outer);

// These take the parameter that the path begins with, and throw InputError if the path is malformed
// or leads nowhere.

/// The declaration of the part that the path names, with the path as its key. A matrix's row is
/// declared as a list.
Param part_at(const Param& param, std::string_view path);
const Value& value_at(const Param& param, const Value& whole, std::string_view path);
/// A copy of the parameter's value in which that part is replaced. It is not validated.
Value with_value_at(const Param& param, const Value& whole, std::string_view path,
                    const Value& part);

}  // namespace motes
