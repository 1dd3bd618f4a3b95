#include "rule/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>

#include "core/text.hpp"
#include "rule/hints.hpp"
#include "rule/limits.hpp"

namespace motes::rule {
namespace {

/// The levels of operators, from the loosest to the tightest.
enum class Level { either, both, negation, comparison, addition, product, sign };

bool is_operator_of(Level level, std::string_view text) {
  switch (level) {
    case Level::either: return text == "or";
    case Level::both: return text == "and";
    case Level::comparison:
      return text == "<" || text == "<=" || text == ">" || text == ">=" || text == "==" ||
             text == "!=";
    case Level::addition: return text == "+" || text == "-";
    default: return text == "*" || text == "/";
  }
}

std::string_view comment_text(const Token& comment) {
  return trimmed(
      comment.text.substr(std::min(comment.text.find_first_not_of('#'), comment.text.size())));
}

bool is_utf8(std::string_view bytes) {
  try {
    return code_points(std::string(bytes)).find(U'\0') == std::u32string::npos;
  } catch (const InputError&) {
    return false;
  }
}

/// The text goes into presets and the window, comments included.
void require_utf8(std::string_view bytes, Span span) {
  const auto is_ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  if (std::ranges::all_of(bytes, is_ascii) || is_utf8(bytes)) return;
  const auto continues = [&](std::size_t at) {
    return at < bytes.size() && static_cast<unsigned char>(bytes[at]) >> 6U == 2;
  };
  for (;; ++span.column) {
    std::size_t size = 1;
    while (!is_ascii(static_cast<unsigned char>(bytes[0])) && continues(size)) ++size;
    if (size == bytes.size() || !is_utf8(bytes.substr(0, size))) break;
    bytes.remove_prefix(size);
    span.offset += size;
  }
  span.bytes = 1;
  span.length = 1;
  throw TextError(span, "this is not UTF-8 text; save the file with that encoding");
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {
    check_text_size(text);
    for (const Token& token : tokenize(text)) {
      require_utf8(text.substr(token.span.offset, token.span.bytes), token.span);
      std::vector<Token>& list = token.kind == Token::Kind::comment ? comments_ : tokens_;
      list.push_back(token);
    }
  }

  Syntax rule() {
    Syntax syntax;
    skip_blank_lines();
    syntax.description = comments_before(peek());
    while (peek().kind != Token::Kind::text_end) {
      comments_before(peek());
      Statement& added = syntax.statements.emplace_back(statement());
      end_statement();
      added.comment = comments_before(peek());
      skip_blank_lines();
    }
    return syntax;
  }

  Expression lone_expression() {
    skip_blank_lines();
    Expression whole = expression();
    end_statement();
    skip_blank_lines();
    if (peek().kind != Token::Kind::text_end) refuse("a formula of one line");
    return whole;
  }

 private:
  /// Counts one level of nesting for as long as it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser) : depth_(parser.depth_) {
      if (++depth_ <= max_nesting) return;
      throw TextError(parser.previous().span,
                      fmt::format("this is beyond the limit of {} levels of nesting", max_nesting));
    }
    ~Nested() { --depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    int& depth_;
  };

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  const Token& previous() const { return next_ == 0 ? tokens_.back() : tokens_[next_ - 1]; }
  const Token& take() { return tokens_[next_++]; }
  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    ++next_;
    return true;
  }
  bool at_line_end() const {
    return peek().kind == Token::Kind::line_end || peek().kind == Token::Kind::text_end;
  }
  void skip_blank_lines() {
    while (peek().kind == Token::Kind::line_end) ++next_;
  }

  [[noreturn]] void refuse(std::string_view expected) const {
    throw TextError(peek().span, unexpected_token(peek(), previous(), expected));
  }
  void expect(std::string_view text, std::string_view expected) {
    if (!accept(text)) refuse(expected);
  }
  const Token& expect_name(std::string_view expected) {
    if (peek().kind != Token::Kind::name) refuse(expected);
    return take();
  }

  /// A forgotten bracket swallows the following lines, so the blame goes to the opening one.
  void close(const Token& opening, std::string_view closing) {
    if (accept(closing)) return;
    const bool new_line = peek().span.line > previous().span.line;
    if (peek().kind == Token::Kind::text_end || new_line) {
      throw TextError(opening.span, fmt::format("this {} is never closed; a {} is missing",
                                                code(opening.text), code(closing)));
    }
    refuse(code(closing));
  }

  /// Those that have not been taken yet, joined.
  std::string comments_before(const Token& token) {
    std::string text;
    for (; next_comment_ < comments_.size() &&
           comments_[next_comment_].span.offset < token.span.offset;
         ++next_comment_) {
      const std::string_view line = comment_text(comments_[next_comment_]);
      if (!text.empty() && !line.empty()) text += ' ';
      text += line;
    }
    return text;
  }

  void end_statement() {
    const std::size_t first = next_;
    while (accept(";")) continue;
    if (at_line_end()) return;
    next_ = first;
    if (peek().text == ")") throw TextError(peek().span, "this `)` closes nothing");
    refuse("the end of the line");
  }

  Statement statement() {
    using enum Statement::Kind;
    if (peek().kind != Token::Kind::keyword) return definition();
    if (accept("set")) return setting();
    if (accept("slider")) return slider_statement();
    if (accept("state")) return named(state, "`=` and its start, as in `state age = 0`");
    if (accept("start")) return named(start, "`=`, as in `start vel = random_direction()`");
    if (accept("measure"))
      return named(measure, "`=`, as in `measure pace = average(length(vel))`");
    refuse("a statement such as `vel = ...`");
  }

  Statement named(Statement::Kind kind, std::string_view expected_sign) {
    Statement result{.kind = kind, .name = expect_name("a name")};
    if (kind == Statement::Kind::start && peek().text == ".")
      throw TextError(peek().span, "start the whole vector, as in `start vel = vec(1, 0)`");
    expect("=", expected_sign);
    result.expressions.push_back(expression());
    return result;
  }

  Statement slider_statement() {
    const std::string form = ", as in `slider speed = 0.1 from 0 to 1`";
    Statement result = named(Statement::Kind::slider, "`=`" + form);
    for (const char* word : {"from", "to"}) {
      if (!accept(word)) throw TextError(peek().span, "expected " + code(word) + form);
      result.expressions.push_back(expression());
    }
    result.logarithmic = accept("log");
    return result;
  }

  /// A function or an assignment.
  Statement definition() {
    if (is_operator_of(Level::addition, peek().text) || is_operator_of(Level::product, peek().text))
      throw TextError(peek().span, "a line continues only while a bracket is open");
    Statement result{.name = expect_name("a statement such as `vel = ...`")};
    const std::size_t after_name = next_;
    if (accept("(")) {
      result.kind = Statement::Kind::function;
      while (peek().kind == Token::Kind::name) {
        result.arguments.push_back(take());
        if (!accept(",")) break;
      }
      if (!accept(")") || peek().text != "=") refuse_definition(result.name, after_name);
    } else if (accept(".")) {
      result.component = expect_name("`x`, `y` or `z`");
    }
    constexpr std::array<std::string_view, 5> signs{"=", "+=", "-=", "*=", "/="};
    if (std::ranges::count(signs, peek().text) == 0) refuse_definition(result.name, after_name);
    result.sign = take();
    if (result.name.text == "color" && (at_line_end() || peek().kind == Token::Kind::quoted))
      throw TextError(result.sign.span, std::string(color_advice));
    result.expressions.push_back(expression());
    return result;
  }

  [[noreturn]] void refuse_definition(const Token& name, std::size_t after_name) const {
    const Token& next = tokens_[after_name];
    std::string advice = foreign_word(name.text);
    if (advice.empty() && next.kind == Token::Kind::name) {
      const std::vector<std::string> words{"set", "slider", "state", "start", "measure"};
      const std::string similar = nearest(name.text, words);
      advice = code(name.text) + " begins no statement; " +
               (similar.empty() ? "a value is assigned by `name = ...`"
                                : "did you mean " + code(similar) + "?");
    }
    if (advice.empty() && next.text == "(")
      advice = "a function is written `name(a, b) = ...`, and a result is kept by `x = name(...)`";
    if (!advice.empty()) throw TextError(name.span, advice);
    refuse(fmt::format("`=` or `+=`, as in {}", code(fmt::format("{} += 1", name.text))));
  }

  Statement setting() {
    Statement result{.kind = Statement::Kind::set, .name = expect_name("a key")};
    while (accept(".")) {
      const Span key = result.name.span.through(expect_name("a key").span);
      result.name = {Token::Kind::name, key, text_.substr(key.offset, key.bytes)};
    }
    if (!accept("=")) throw TextError(peek().span, "`=` is missing here, as in `set count = 1000`");
    if (at_line_end()) refuse("a value (a color goes in quotes, like \"#E04040\")");
    const Token& first = peek();
    const bool starts_word = first.text != "[" && first.text != "{" && first.text != "\"" &&
                             first.kind != Token::Kind::quoted;
    result.value = starts_word ? bare_value() : value();
    result.value_span = first.span.through(previous().span);
    return result;
  }

  /// A number or a truth value if it is one, and otherwise a text, as on the command line.
  Value bare_value() {
    const Span first = take().span;
    while (!at_line_end() && peek().text != ";") ++next_;
    const std::string_view text = text_.substr(first.offset, first.through(previous().span).bytes);
    if (const auto number = parse_number(text)) return *number;
    if (text == "true" || text == "false") return text == "true";
    return std::string(text);
  }

  Value value() {
    const Nested nested(*this);
    const Token& first = peek();
    if (accept("[")) {
      Value::List items;
      while (peek().text != "]" && peek().kind != Token::Kind::text_end) {
        items.push_back(value());
        if (!accept(",")) break;
      }
      close_value(first, "]");
      return items;
    }
    if (accept("{")) {
      Value::Record fields;
      while (peek().kind == Token::Kind::quoted || peek().kind == Token::Kind::name) {
        std::string key = unquoted(take());
        expect(":", "`:`");
        fields.emplace_back(std::move(key), value());
        if (!accept(",")) break;
      }
      close_value(first, "}");
      return fields;
    }
    if (accept("true") || accept("false")) return first.text == "true";
    if (first.kind == Token::Kind::quoted || first.kind == Token::Kind::name)
      return unquoted(take());
    const bool negative = accept("-");
    if (!negative) accept("+");
    if (peek().kind != Token::Kind::number) refuse("a value");
    return negative ? -number_of(take()) : number_of(take());
  }

  void close_value(const Token& opening, std::string_view closing) {
    const bool item_follows = peek().kind == Token::Kind::number || peek().text == "-" ||
                              peek().text == "[" || peek().kind == Token::Kind::quoted;
    if (item_follows) throw TextError(peek().span, "a comma is missing before this");
    close(opening, closing);
  }

  static std::string unquoted(const Token& token) {
    if (token.kind != Token::Kind::quoted) return std::string(token.text);
    // A typeset quote takes three bytes.
    const auto size = [](char outermost) {
      return outermost == '"' || outermost == '\'' ? 1U : 3U;
    };
    const std::size_t opening = size(token.text.front());
    return std::string(
        token.text.substr(opening, token.text.size() - opening - size(token.text.back())));
  }

  static double number_of(const Token& token) {
    const auto number = parse_number(token.text);
    if (number && *number <= FLT_MAX) return *number;
    throw TextError(token.span, code(token.text) + " is out of range; numbers end at about 3e38");
  }

  Expression expression(Level level = Level::either) {
    if (level == Level::sign) return signed_power();
    const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
    if (level == Level::negation) {
      if (!accept("not")) return expression(tighter);
      const Token& word = previous();
      const Nested nested(*this);
      return applied(Expression::Kind::unary, word, expression(level));
    }
    Expression first = expression(tighter);
    if (!is_operator_of(level, peek().text)) return first;
    Expression chain{.kind = Expression::Kind::chain, .span = first.span};
    chain.operands.push_back(std::move(first));
    while (is_operator_of(level, peek().text)) {
      if (level == Level::comparison && !chain.operators.empty())
        throw TextError(peek().span, "comparisons do not chain; write `a < b and b < c`");
      chain.operators.push_back(take());
      chain.operands.push_back(expression(tighter));
    }
    chain.span = chain.span.through(previous().span);
    return chain;
  }

  Expression applied(Expression::Kind kind, const Token& word, Expression operand) const {
    const Span start = kind == Expression::Kind::member ? operand.span : word.span;
    Expression result{.kind = kind, .span = start.through(previous().span), .word = word};
    result.operands.push_back(std::move(operand));
    return result;
  }

  Expression signed_power() {
    if (accept("-") || accept("+")) {
      const Token& sign = previous();
      const Nested nested(*this);
      Expression operand = signed_power();
      if (sign.text == "+") return operand;
      return applied(Expression::Kind::unary, sign, std::move(operand));
    }
    Expression base = with_members(primary());
    if (!accept("^")) return base;
    const Nested nested(*this);
    Expression power{.kind = Expression::Kind::chain, .span = base.span, .operators = {previous()}};
    power.operands.push_back(std::move(base));
    power.operands.push_back(signed_power());
    power.span = power.span.through(previous().span);
    return power;
  }

  Expression with_members(Expression whole) {
    if (!accept(".")) return whole;
    const Nested nested(*this);
    const Token& member = expect_name("a name such as `x`");
    return with_members(applied(Expression::Kind::member, member, std::move(whole)));
  }

  Expression primary() {
    const Token& first = peek();
    if (first.kind == Token::Kind::number)
      return {.kind = Expression::Kind::number, .span = first.span, .number = number_of(take())};
    if (accept("(")) {
      const Nested nested(*this);
      Expression inner = expression();
      close(first, ")");
      inner.span = first.span.through(previous().span);
      return inner;
    }
    Expression named{
        .kind = Expression::Kind::name, .span = first.span, .word = expect_name("a value")};
    if (!accept("(")) return named;
    const Token& opening = previous();
    const Nested nested(*this);
    named.kind = Expression::Kind::call;
    while (peek().text != ")" && peek().kind != Token::Kind::text_end) {
      named.operands.push_back(expression());
      if (!accept(",")) break;
    }
    close(opening, ")");
    named.span = first.span.through(previous().span);
    return named;
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Token> comments_;
  std::size_t next_ = 0;
  std::size_t next_comment_ = 0;
  int depth_ = 0;
};

}  // namespace

void check_text_size(std::string_view text) {
  if (text.size() <= max_text_bytes) return;
  throw TextError(Span{}, fmt::format("the text has {} bytes, but the limit is {} KiB",
                                      with_commas(text.size()), max_text_bytes >> 10U));
}

Syntax parse_rule(std::string_view text) { return Parser(text).rule(); }

Expression parse_expression(std::string_view text) { return Parser(text).lone_expression(); }

}  // namespace motes::rule
