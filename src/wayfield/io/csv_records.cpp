#include "wayfield/io/csv_records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

}  // namespace

bool CsvRecords::next() {
  fields_.clear();
  if (rest_.empty()) return false;
  line_ = next_line_++;
  if (line_ > kMaxLines) throw InputError(fmt::format("there may be at most {} lines", kMaxLines));
  std::string_view text = rest_.substr(0, kMaxBytes + 1);
  while (true) {
    if (fields_.size() == kMaxFields) {
      throw InputError(fmt::format("a row may have at most {} fields", kMaxFields));
    }
    fields_.push_back(take_field(text));
    if (text.empty() || is_line_break(text.front())) break;
    if (separator_ != ' ') text.remove_prefix(1);
  }
  const std::size_t length = text.data() - rest_.data();
  if (length > kMaxBytes) throw InputError(fmt::format("a row may have at most {} bytes", kMaxBytes));
  rest_.remove_prefix(length);
  ends_in_line_break_ = !rest_.empty();
  take_line(rest_);
  return true;
}

std::string_view CsvRecords::take_field(std::string_view& text) {
  skip_blanks(text);
  if (!text.starts_with('"')) return take_bare(text);
  const char* const start = text.data();
  const std::string_view inner = take_quoted(text);
  if (take_bare(text).empty()) return trimmed(inner);
  // Two stray quotes would swallow the rows between them.
  if (std::ranges::any_of(inner, is_line_break)) throw InputError("a quote opens here and never closes");
  return trimmed({start, text.data()});
}

std::string_view CsvRecords::take_bare(std::string_view& text) const {
  const char other = separator_ == ' ' ? '\t' : separator_;
  std::string_view field(text.begin(), std::ranges::find_if(text, [&](char c) {
                           return c == separator_ || c == other || is_line_break(c);
                         }));
  text.remove_prefix(field.size());
  skip_blanks(text);
  while (field.ends_with(' ') || field.ends_with('\t')) field.remove_suffix(1);
  return field;
}

std::string_view CsvRecords::take_quoted(std::string_view& text) {
  std::size_t end = text.find('"', 1);
  while (end != std::string_view::npos && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
  if (end == std::string_view::npos) throw InputError("a quote opens here and never closes");
  const std::string_view inner = text.substr(1, end - 1);
  next_line_ += static_cast<int>(std::ranges::count(inner, '\n'));
  text.remove_prefix(end + 1);
  return inner;
}

void CsvRecords::skip_blanks(std::string_view& text) const {
  while (text.starts_with(' ') || (text.starts_with('\t') && separator_ != '\t')) text.remove_prefix(1);
}

}  // namespace wayfield
