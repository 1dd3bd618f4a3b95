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
  /// Values in order, like a JSON array.
  using List = std::vector<Value>;
  /// Named fields in order, like a JSON object.
  using Record = std::vector<std::pair<std::string, Value>>;

  /// Nothing, like JSON's null. The other constructors hold what they are given.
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

  /// Which type it holds. A flag is true or false.
  bool is_flag() const { return std::holds_alternative<bool>(data_); }
  bool is_number() const { return std::holds_alternative<double>(data_); }
  bool is_text() const { return std::holds_alternative<std::string>(data_); }
  bool is_list() const { return std::holds_alternative<SharedList>(data_); }
  bool is_record() const { return std::holds_alternative<SharedRecord>(data_); }

  /// What it holds. Each throws std::bad_variant_access if that is of another type.
  bool flag() const { return std::get<bool>(data_); }
  double number() const { return std::get<double>(data_); }
  const std::string& text() const { return std::get<std::string>(data_); }
  const List& list() const { return *std::get<SharedList>(data_); }
  const Record& record() const { return *std::get<SharedRecord>(data_); }
  /// The number, rounded to single precision.
  float real() const { return static_cast<float>(number()); }
  /// The number without its fraction. It must fit an int.
  int integer() const { return static_cast<int>(number()); }
  /// A plain name for `real`.
  float as_float() const { return real(); }
  /// A plain name for `flag`.
  bool as_bool() const { return flag(); }

  /// A list's item, counting from 0. Throws std::out_of_range if there is none.
  const Value& operator[](std::size_t index) const { return list().at(index); }
  /// A record's field, or null if it has none of that name.
  const Value* find(std::string_view key) const;
  /// A field that the record is known to have.
  const Value& at(std::string_view key) const;

  /// A copy with one item of the list, or one field of the record, replaced.
  Value with(std::size_t index, Value item) const;
  Value with(std::string_view key, Value field) const;

  /// Whether the contents are equal, item by item.
  bool operator==(const Value& other) const;

 private:
  using SharedList = std::shared_ptr<const List>;
  using SharedRecord = std::shared_ptr<const Record>;

  std::variant<std::monostate, bool, double, std::string, SharedList, SharedRecord> data_;
};

}  // namespace motes
