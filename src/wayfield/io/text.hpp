#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wayfield {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// A key or column name without case, spaces and punctuation: "Max Speed" is "max_speed" to a user.
std::string folded_name(std::string_view name);

/// A user's text for a message: in quotes, on one line, and shortened if it is long.
std::string in_quotes(std::string_view text);

/// Removes the first line from `text` and returns it without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Removes the first or last word from `text` and returns it. Empty if there is none.
std::string_view take_word(std::string_view& text);
std::string_view take_last_word(std::string_view& text);

/// All of `text` as a number with a decimal point, in any locale. It may be NaN or infinite.
std::optional<double> to_number(std::string_view text);

/// Both throw an InputError that gives `name`, the text and the rule.
double parse_finite(std::string_view name, std::string_view text);
int parse_integer(std::string_view name, std::string_view text);

/// With the fewest digits that read back to the same bits.
void append_number(std::string& text, double number);

/// With that many decimals, at most 9. The number must be finite and less than a billion in size.
void append_fixed(std::string& text, double number, int decimals);

/// The one of `names` that the fewest edits turn `typed` into.
std::string_view nearest_name(std::string_view typed, const std::vector<std::string_view>& names);

}  // namespace wayfield
