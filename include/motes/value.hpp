#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace motes {

/// The value of a parameter: anything that JSON can say. Lists and records are immutable and
/// shared, so copying a large matrix into a command or a frame costs a pointer.
class Value {
 public:
  using List = std::vector<Value>;
  using Record = std::vector<std::pair<std::string, Value>>;

  Value() = default;
  Value(bool flag) : data_(flag) {}
  Value(double number) : data_(number) {}
  Value(int number) : data_(static_cast<double>(number)) {}
  Value(const char* text) : data_(std::string(text)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(List list);
  Value(Record record);
  // Out of line: inlined at every use, they would make up most of the program's compile time.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  bool is_flag() const { return std::holds_alternative<bool>(data_); }
  bool is_number() const { return std::holds_alternative<double>(data_); }
  bool is_text() const { return std::holds_alternative<std::string>(data_); }
  bool is_list() const { return std::holds_alternative<SharedList>(data_); }
  bool is_record() const { return std::holds_alternative<SharedRecord>(data_); }

  bool flag() const { return std::get<bool>(data_); }
  double number() const { return std::get<double>(data_); }
  float real() const { return static_cast<float>(number()); }
  int integer() const { return static_cast<int>(number()); }
  const std::string& text() const { return std::get<std::string>(data_); }
  const List& list() const { return *std::get<SharedList>(data_); }
  const Record& record() const { return *std::get<SharedRecord>(data_); }

  const Value& operator[](std::size_t index) const { return list().at(index); }
  /// A record's field, or null if it has none of that name.
  const Value* find(std::string_view key) const;
  /// A field that the record is known to have.
  const Value& at(std::string_view key) const;

  /// A copy with one item of the list, or one field of the record, replaced.
  Value with(std::size_t index, Value item) const;
  Value with(std::string_view key, Value field) const;

  bool operator==(const Value& other) const;

 private:
  using SharedList = std::shared_ptr<const List>;
  using SharedRecord = std::shared_ptr<const Record>;

  std::variant<std::monostate, bool, double, std::string, SharedList, SharedRecord> data_;
};

}  // namespace motes
