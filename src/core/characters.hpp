#pragma once

#include <string>
#include <string_view>

/// Characters that look like others or like nothing, and bytes that are no UTF-8, in messages.
namespace motes {

/// Valid UTF-8 on one line, with escapes such as \u00A0 and \xE9 for what could not be seen.
std::string printable(std::string_view text);

/// Names the first character that a word processor or an old encoding would have put into the text,
/// and says what to do. It is for the end of a message, and is empty if there is none.
std::string character_hint(std::string_view text);

}  // namespace motes
