#include "rule/lexer.hpp"

#include <algorithm>
#include <functional>

namespace motes::rule {
namespace {

using TokenKind = Token::Kind;

struct Spelling {
  std::string_view typed;
  TokenKind kind;
  std::string_view standard;
};

/// Symbols of several characters, and the other ways in which people write one.
constexpr Spelling spellings[] = {
    {"<=", TokenKind::symbol, "<="},      {">=", TokenKind::symbol, ">="},
    {"==", TokenKind::symbol, "=="},      {"!=", TokenKind::symbol, "!="},
    {"+=", TokenKind::symbol, "+="},      {"-=", TokenKind::symbol, "-="},
    {"*=", TokenKind::symbol, "*="},      {"/=", TokenKind::symbol, "/="},
    {"**", TokenKind::symbol, "^"},       {"//", TokenKind::invalid, "//"},
    {"/*", TokenKind::invalid, "//"},     {"&&", TokenKind::keyword, "and"},
    {"||", TokenKind::keyword, "or"},     {"!", TokenKind::keyword, "not"},
    {"\u2212=", TokenKind::symbol, "-="}, {"\u2212", TokenKind::symbol, "-"},
    {"\u2013=", TokenKind::symbol, "-="}, {"\u2013", TokenKind::symbol, "-"},
    {"\u00D7", TokenKind::symbol, "*"},   {"\u00B7", TokenKind::symbol, "*"},
    {"\u22C5", TokenKind::symbol, "*"},   {"\u00F7", TokenKind::symbol, "/"},
    {"\u2264", TokenKind::symbol, "<="},  {"\u2265", TokenKind::symbol, ">="},
    {"\u2260", TokenKind::symbol, "!="}};

/// Besides the plain ones: no-break, thin and zero-width spaces, and the byte order mark.
constexpr std::string_view blanks[] = {" ", "\t", "\u00A0", "\u2009", "\u200B", "\u202F", "\uFEFF"};
constexpr std::string_view quotes[] = {"\"", "'", "\u201C", "\u201D", "\u201E", "\u2018", "\u2019"};
constexpr std::string_view statement_words[] = {"set", "slider", "state", "start", "measure"};

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool continues_character(char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; }

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {
    if (text.starts_with("\uFEFF")) at_ = 3;
  }

  std::vector<Token> run() && {
    while (at_ < text_.size()) read_token();
    add(TokenKind::text_end, 0);
    return std::move(tokens_);
  }

 private:
  std::string_view rest(std::size_t skipped = 0) const { return text_.substr(at_ + skipped); }
  char byte(std::size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : ' ';
  }

  /// The size of the one among `choices` that stands `ahead` bytes on, or zero.
  template <class Choices>
  std::size_t match(const Choices& choices, std::size_t ahead = 0) const {
    for (const std::string_view choice : choices) {
      if (rest(ahead).starts_with(choice)) return choice.size();
    }
    return 0;
  }

  /// The size of the letter that stands `ahead` bytes on, or zero. Latin letters with accents,
  /// Greek and Cyrillic count.
  std::size_t letter(std::size_t ahead) const {
    const auto first = static_cast<unsigned char>(byte(ahead));
    if (first == '_' || ((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z')) return 1;
    const bool two_bytes = first >= 0xC3 && first <= 0xD4 && continues_character(byte(ahead + 1));
    if (!two_bytes) return 0;
    return rest(ahead).starts_with("\u00D7") || rest(ahead).starts_with("\u00F7") ? 0 : 2;
  }

  Span advance(std::size_t bytes) {
    const std::string_view passed = rest().substr(0, bytes);
    const auto characters = std::ranges::count_if(passed, std::not_fn(continues_character));
    const Span span{at_, bytes, line_, column_, static_cast<int>(characters)};
    at_ += bytes;
    column_ += span.length;
    return span;
  }

  Token& add(TokenKind kind, std::size_t bytes) {
    const std::string_view text = rest().substr(0, bytes);
    return tokens_.emplace_back(Token{kind, advance(bytes), text});
  }

  void read_token() {
    if (const std::size_t size = match(blanks)) {
      advance(size);
    } else if (byte(0) == '\n' || byte(0) == '\r') {
      read_line_end();
    } else if (byte(0) == '#') {
      add(TokenKind::comment, std::min(rest().find_first_of("\r\n"), rest().size()));
    } else if (is_digit(byte(0)) || (byte(0) == '.' && is_digit(byte(1)))) {
      read_number();
    } else if (letter(0) > 0) {
      read_word();
    } else if (match(quotes) > 0) {
      read_quoted();
    } else {
      read_symbol();
    }
  }

  void read_line_end() {
    const std::size_t bytes = rest().starts_with("\r\n") ? 2 : 1;
    if (open_brackets_ == 0) {
      add(TokenKind::line_end, bytes).span.length = 1;
      statement_start_ = tokens_.size();
    } else {
      advance(bytes);
    }
    ++line_;
    column_ = 1;
  }

  void read_number() {
    std::size_t size = 0;
    const auto skip_digits = [&] {
      while (is_digit(byte(size))) ++size;
    };
    skip_digits();
    if (byte(size) == '.') ++size;
    skip_digits();
    if (byte(size) == 'e' || byte(size) == 'E') {
      const std::size_t sign = byte(size + 1) == '-' || byte(size + 1) == '+' ? 1 : 0;
      if (is_digit(byte(size + 1 + sign))) size += 1 + sign;
      skip_digits();
    }
    add(TokenKind::number, size);
  }

  void read_word() {
    std::size_t size = 0;
    while (letter(size) > 0 || is_digit(byte(size))) size += std::max<std::size_t>(letter(size), 1);
    Token& word = add(TokenKind::name, size);
    if (word.text == "\u03C0") word.text = "pi";
    if (word.text == "\u03C4") word.text = "tau";
    if (is_keyword(word.text)) word.kind = TokenKind::keyword;
  }

  /// Most keywords are such only where no name could stand, so that a rule may use them as names.
  bool is_keyword(std::string_view word) const {
    if (word == "and" || word == "or" || word == "not") return true;
    const std::size_t place = tokens_.size() - 1 - statement_start_;
    if (place == 0) {
      std::size_t gap = 0;
      while (match(blanks, gap) > 0) gap += match(blanks, gap);
      return letter(gap) > 0 && std::ranges::count(statement_words, word) > 0;
    }
    const Token& first = tokens_[statement_start_];
    const Token& before = tokens_[tokens_.size() - 2];
    return first.kind == TokenKind::keyword && first.text == "slider" && place > 3 &&
           (before.kind != TokenKind::symbol || before.text == ")") &&
           (word == "from" || word == "to" || word == "log");
  }

  void read_quoted() {
    std::size_t size = match(quotes);
    while (size < rest().size() && byte(size) != '\n' && byte(size) != '\r') {
      if (const std::size_t closing = match(quotes, size)) {
        add(TokenKind::quoted, size + closing);
        return;
      }
      ++size;
    }
    add(TokenKind::invalid, size).text = "\"";
  }

  void read_symbol() {
    for (const Spelling& spelling : spellings) {
      if (!rest().starts_with(spelling.typed)) continue;
      add(spelling.kind, spelling.typed.size()).text = spelling.standard;
      return;
    }
    const auto is_one_of = [&](std::string_view set) { return set.find(byte(0)) != set.npos; };
    if (is_one_of("([{")) ++open_brackets_;
    if (is_one_of(")]}") && open_brackets_ > 0) --open_brackets_;
    std::size_t size = 1;
    const bool is_symbol = is_one_of("+-*/^<>=()[]{},.:;");
    while (!is_symbol && size < 4 && continues_character(byte(size))) ++size;
    add(is_symbol ? TokenKind::symbol : TokenKind::invalid, size);
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t statement_start_ = 0;  ///< The index of the present statement's first token.
  int line_ = 1;
  int column_ = 1;
  int open_brackets_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Lexer(text).run(); }

}  // namespace motes::rule
