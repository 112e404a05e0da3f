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
  while (true) {
    if (fields_.size() == kMaxFields) {
      throw InputError(fmt::format("a row may have at most {} fields", kMaxFields));
    }
    fields_.push_back(take_field());
    if (rest_.empty() || is_line_break(rest_.front())) break;
    if (separator_ != ' ') rest_.remove_prefix(1);
  }
  ends_in_line_break_ = !rest_.empty();
  take_line(rest_);
  return true;
}

std::string_view CsvRecords::take_field() {
  skip_blanks();
  const std::string_view whole = rest_;
  const bool quoted = rest_.starts_with('"');
  const std::string_view inner = quoted ? take_quoted() : "";
  const std::string_view bare(rest_.begin(), std::ranges::find_if(rest_, [&](char c) {
                                return c == separator_ || is_line_break(c) ||
                                       (separator_ == ' ' && c == '\t');
                              }));
  rest_.remove_prefix(bare.size());
  const std::string_view field =
      quoted && trimmed(bare).empty() ? inner : whole.substr(0, whole.size() - rest_.size());
  skip_blanks();
  return trimmed(field);
}

std::string_view CsvRecords::take_quoted() {
  std::size_t end = rest_.find('"', 1);
  while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\""))
    end = rest_.find('"', end + 2);
  if (end == std::string_view::npos) throw InputError("a quote opens here and never closes");
  const std::string_view inner = rest_.substr(1, end - 1);
  next_line_ += static_cast<int>(std::ranges::count(inner, '\n'));
  rest_.remove_prefix(end + 1);
  return inner;
}

void CsvRecords::skip_blanks() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(separator_ == '\t' ? " " : " \t"), rest_.size()));
}

}  // namespace wayfield
