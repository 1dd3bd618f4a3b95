#include "motes/value.hpp"

#include <stdexcept>

namespace motes {

Value::Value(List list) : data_(std::make_shared<const List>(std::move(list))) {}
Value::Value(Record record) : data_(std::make_shared<const Record>(std::move(record))) {}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

const Value* Value::find(std::string_view key) const {
  for (const auto& [name, field] : record()) {
    if (name == key) return &field;
  }
  return nullptr;
}

const Value& Value::at(std::string_view key) const {
  const Value* field = find(key);
  if (field == nullptr) throw std::out_of_range("no field " + std::string(key));
  return *field;
}

Value Value::with(std::size_t index, Value item) const {
  List items = list();
  items.at(index) = std::move(item);
  return items;
}

Value Value::with(std::string_view key, Value field) const {
  Record fields = record();
  for (auto& [name, value] : fields) {
    if (name == key) std::swap(value, field);
  }
  return fields;
}

bool Value::operator==(const Value& other) const {
  if (data_ == other.data_) return true;
  if (is_list() && other.is_list()) return list() == other.list();
  return is_record() && other.is_record() && record() == other.record();
}

}  // namespace motes
