#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "motes/params.hpp"

/// Taking JSON from a file apart. These throw InputError, naming `what`, for the wrong kind of
/// value.
namespace motes {

const Value::Record& fields_of(std::string_view what, const Value& value);
const Value::List& items_of(std::string_view what, const Value& value);
/// A field that an object must have.
const Value& field_of(const Value& object, std::string_view key);
void refuse_other_keys(const Value& object, const std::vector<std::string>& keys);

double number_in(const std::string& what, const Value& value, Range limits);
/// Up to the largest that JSON keeps exactly, unless `most` is less.
std::uint64_t whole_number(const std::string& what, const Value& value, std::uint64_t least = 0,
                           std::uint64_t most = ~std::uint64_t{0});
/// The place of a word among `names`, in any letter case.
int choice_among(const std::string& what, const Value& value, std::span<const char* const> names);
/// Empty if the object has no such field.
std::string text_in(const Value& object, const std::string& key);

}  // namespace motes
