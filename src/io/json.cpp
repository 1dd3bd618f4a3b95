#include "io/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "core/characters.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace motes {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_depth = 32;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; }

std::size_t character_end(std::string_view text, std::size_t at) {
  std::size_t end = at + 1;
  while (end < std::min(text.size(), at + 4) && continues_character(text[end])) ++end;
  return end;
}

/// The library's text is "[code] parse error at line 1, column 2: cause; last read: 'token'". The
/// token may be long, and may lack the `rest` of its last character.
std::string syntax_error_message(const Json::exception& error, const std::string& token,
                                 std::string_view rest) {
  constexpr std::size_t max_token_shown = 30;
  std::string message = error.what();
  message.erase(0, message.find("] ") + 2);
  if (const auto quoted = message.rfind("'" + token + "'"); quoted != std::string::npos) {
    std::size_t start = token.size() - std::min(token.size(), max_token_shown);
    while (start > 0 && continues_character(token[start])) --start;
    if (token.size() + rest.size() > 1)
      message.replace(quoted, token.size() + 2, in_quotes(token.substr(start).append(rest)));
  }
  if (message.find("unexpected '}'") != std::string::npos ||
      message.find("unexpected ']'") != std::string::npos) {
    message += " (is there a comma too many before it?)";
  }
  return printable(message);
}

/// Names a look-alike character at the place where parsing stopped, or shortly before it on that
/// line, since a curly quote at the end of a string is noticed only later.
std::string character_hint_at(std::string_view text, std::size_t stop) {
  constexpr std::size_t max_bytes_before = 40;
  const std::size_t line = stop == 0 ? 0 : text.find_last_of("\r\n", stop - 1) + 1;
  std::size_t first = stop - std::min<std::size_t>(stop - line, max_bytes_before);
  while (first > line && continues_character(text[first])) --first;
  const std::size_t end = character_end(text, stop);
  const bool stopped_at_lead_byte = static_cast<unsigned char>(text[stop]) >= 0xC0;
  if (stopped_at_lead_byte) {
    if (std::string hint = character_hint(text.substr(stop, end - stop)); !hint.empty())
      return hint;
  }
  return character_hint(text.substr(first, end - first));
}

/// Builds a Value as the parser goes, which keeps the keys' order and catches repeats.
class ValueBuilder final : public Json::json_sax_t {
 public:
  explicit ValueBuilder(std::string_view text) : text_(text) {}

  Value result;

  bool null() override { return add({}); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(std::int64_t number) override { return add(static_cast<double>(number)); }
  bool number_unsigned(std::uint64_t number) override { return add(static_cast<double>(number)); }
  bool number_float(double number, const std::string& /*digits*/) override { return add(number); }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(std::move(open_.back().fields)); }
  bool end_array() override { return close(std::move(open_.back().items)); }

  bool key(std::string& name) override {
    const bool is_new = open_.back().keys.insert(name).second;
    if (!is_new) throw InputError("the key " + in_quotes(name) + " is repeated");
    open_.back().fields.emplace_back(std::move(name), Value());
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const Json::exception& error) override {
    const std::size_t stop = std::min(position, text_.size()) - 1;
    const std::string_view rest = text_.substr(stop + 1, character_end(text_, stop) - stop - 1);
    throw InputError("is not valid JSON: " + syntax_error_message(error, token, rest) +
                     character_hint_at(text_, stop));
  }

 private:
  struct Container {
    Value::List items;
    Value::Record fields;
    std::set<std::string> keys;
  };

  bool open() {
    if (open_.size() == max_depth) throw InputError("is nested too deeply; the limit is 32 levels");
    open_.emplace_back();
    return true;
  }

  bool close(Value value) {
    open_.pop_back();
    return add(std::move(value));
  }

  bool add(Value value) {
    if (open_.empty()) {
      result = std::move(value);
    } else if (open_.back().fields.empty()) {
      open_.back().items.push_back(std::move(value));
    } else {
      open_.back().fields.back().second = std::move(value);
    }
    return true;
  }

  std::string_view text_;
  std::vector<Container> open_;
};

std::string json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// `gap` follows each comma and colon. `margin` starts each line inside a container; it is empty to
/// keep everything on one line.
void append_json(std::string& out, const Value& value, std::string_view gap,
                 const std::string& margin) {
  if (value.is_number() && value.number() == 0 && std::signbit(value.number())) {
    out += "-0.0";  // Without the point it would be read as an integer, and lose its sign.
    return;
  }
  if (value.is_number() && !std::isfinite(value.number())) {
    out += "null";
    return;
  }
  if (!value.is_list() && !value.is_record()) {
    out += value.is_text() ? json_string(value.text()) : described(value);
    return;
  }
  const auto is_container = [](const Value& item) { return item.is_list() || item.is_record(); };
  const std::size_t size = value.is_list() ? value.list().size() : value.record().size();
  const bool multiline =
      !margin.empty() && size > 0 &&
      (value.is_record() || std::any_of(value.list().begin(), value.list().end(), is_container));
  const std::string inner = multiline ? margin + "  " : "";
  out += value.is_list() ? '[' : '{';
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0) out.append(",").append(multiline ? "" : gap);
    out += inner;
    if (value.is_list()) {
      append_json(out, value[i], gap, "");
    } else {
      out.append(json_string(value.record()[i].first)).append(":").append(gap);
      append_json(out, value.record()[i].second, gap, inner);
    }
  }
  if (multiline) out += margin;
  out += value.is_list() ? ']' : '}';
}

}  // namespace

Value parse_json(std::string_view text) {
  require_text(text);
  if (trimmed(text).empty() || trimmed(text) == "\xEF\xBB\xBF") throw InputError("is empty");
  ValueBuilder builder(text);
  Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
  return builder.result;
}

std::string compact_json(const Value& value) {
  std::string out;
  append_json(out, value, "", "");
  return out;
}

std::string pretty_json(const Value& value) {
  std::string out;
  append_json(out, value, " ", "\n");
  return out + "\n";
}

}  // namespace motes
