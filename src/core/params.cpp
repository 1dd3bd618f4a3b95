#include "motes/params.hpp"

#include <algorithm>

#include "core/key_path.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {

void add_group(ParamTable& table, const std::string& group, std::vector<Param> params) {
  for (Param& param : params) {
    param.group = group;
    table.push_back(std::move(param));
  }
}

Params::Params(const ParamTable& table, std::shared_ptr<const void> owner)
    : table_(&table), owner_(std::move(owner)) {
  for (const Param& param : table) values_.push_back(param.validated(param.initial));
}

bool Params::has(std::string_view key) const {
  return std::any_of(table_->begin(), table_->end(),
                     [&](const Param& param) { return param.key == key; });
}

std::size_t Params::index_of(std::string_view key) const {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if ((*table_)[i].key == key) return i;
  }
  if (is_path(key) && has(key_of(key))) return index_of(key_of(key));
  std::vector<std::string> keys;
  for (const Param& param : *table_) keys.push_back(param.key);
  throw InputError(unknown("key", key.substr(0, key.find('[')), keys));
}

const Param& Params::declaration(std::string_view key) const { return (*table_)[index_of(key)]; }

const Value& Params::operator[](std::string_view key) const {
  const std::size_t index = index_of(key);
  const Param& param = (*table_)[index];
  return key.size() == param.key.size() ? values_[index] : value_at(param, values_[index], key);
}

int Params::choice(std::string_view key) const {
  const std::vector<std::string>& choices = declaration(key).choices;
  return static_cast<int>(std::find(choices.begin(), choices.end(), (*this)[key].text()) -
                          choices.begin());
}

void Params::set(std::string_view key, const Value& value) {
  const std::size_t index = index_of(key);
  const Param& param = (*table_)[index];
  values_[index] = param.validated(
      key.size() == param.key.size() ? value : with_value_at(param, values_[index], key, value));
}

void Params::set(std::span<const Change> changes) {
  Params changed = *this;
  for (const Change& change : changes) changed.set(change.key, change.value);
  *this = std::move(changed);
}

std::vector<Change> Params::changes_since(const Params& before) const {
  std::vector<Change> changes;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const std::string& key = (*table_)[i].key;
    const bool same = table_ == before.table_ ? values_[i] == before.values_[i]
                                              : before.has(key) && values_[i] == before[key];
    if (!same) changes.push_back({key, values_[i]});
  }
  return changes;
}

bool Params::operator==(const Params& other) const {
  return values_.size() == other.values_.size() && changes_since(other).empty();
}

}  // namespace motes
