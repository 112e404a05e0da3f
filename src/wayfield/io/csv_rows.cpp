#include "wayfield/io/csv_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

using Fields = std::vector<std::string_view>;

/// The number of fields up to the last that is not empty.
std::size_t filled_count(const Fields& fields) {
  return std::find_if_not(fields.rbegin(), fields.rend(), [](auto field) { return field.empty(); }).base() -
         fields.begin();
}

}  // namespace

std::optional<double> number_with_either_mark(std::string_view field) {
  std::optional<double> value = to_number(field);
  if (!value && field.find(',') != std::string_view::npos) {
    std::string text(field);
    std::ranges::replace(text, ',', '.');
    value = to_number(text);
  }
  return value && std::isfinite(*value) ? value : std::nullopt;
}

CsvRows::CsvRows(std::filesystem::path path, const CsvRecords& header)
    : path_(std::move(path)),
      records_(header),
      header_(header.fields()),
      named_columns_(filled_count(header_)),
      comma_is_decimal_(header.separator() == ';') {}

void CsvRows::read(int most_rows, const std::function<void()>& visit) {
  try {
    while (records_.next()) {
      if (holds_no_data()) continue;
      if (++rows_ > most_rows) throw InputError(fmt::format("there may be at most {} rows", most_rows));
      require_width();
      visit();
    }
  } catch (const InputError& error) {
    throw FileError({path_, records_.line()}, error.what());
  }
  require_one_decimal_mark();
}

bool CsvRows::is_cut_short() const {
  return records_.fields().size() < named_columns_ && !records_.ends_in_line_break();
}

void CsvRows::require_whole() const {
  if (!is_cut_short()) return;
  throw InputError(fmt::format("the file is cut short: its last row has {} of {} fields",
                               records_.fields().size(), named_columns_));
}

std::string_view CsvRows::text(std::size_t column) const {
  return column < records_.fields().size() ? records_.fields()[column] : "";
}

std::optional<double> CsvRows::number(std::size_t column) {
  const std::string_view field = text(column);
  const std::optional<double> value = field.empty() ? std::nullopt : number_with_either_mark(field);
  if (!value) return std::nullopt;
  if (const std::size_t comma = field.find(','); comma != std::string_view::npos) {
    if (comma_.line == 0) comma_ = {field, records_.line()};
    comma_is_decimal_ = comma_is_decimal_ || field.size() - comma != 4 || std::abs(*value) < 1;
  } else if (point_.line == 0 && field.find('.') != std::string_view::npos) {
    point_ = {field, records_.line()};
  }
  return value;
}

double CsvRows::required_number(std::size_t column, std::string_view name) {
  if (const std::optional<double> value = number(column)) return *value;
  if (rows_ == 1 && std::ranges::none_of(records_.fields(), [](std::string_view field) {
        return number_with_either_mark(field).has_value();
      })) {
    throw InputError(
        fmt::format("{} is {}, but must be a number; if this row holds units, put them in the headings", name,
                    in_quotes(text(column))));
  }
  return parse_finite(name, text(column));
}

/// An empty row, a comment, or the header again where files were joined. "#N/A" begins no comment.
bool CsvRows::holds_no_data() const {
  const Fields& fields = records_.fields();
  const bool is_comment = fields.front() == "#" || fields.front().starts_with("# ");
  return is_comment || filled_count(fields) == 0 || fields == header_;
}

void CsvRows::require_width() const {
  const Fields& fields = records_.fields();
  // Between spaces, an empty field would shift those after it unseen.
  const bool may_be_shifted =
      records_.separator() == ' ' && fields.size() < header_.size() && !is_cut_short();
  if (filled_count(fields) <= header_.size() && !may_be_shifted) return;
  throw InputError(fmt::format("the row has {} fields, but the header has {}{}", filled_count(fields),
                               header_.size(),
                               records_.separator() == ',' ? "; decimal commas need ; between fields" : ""));
}

void CsvRows::require_one_decimal_mark() const {
  if (comma_.line == 0) return;
  if (point_.line > 0) {
    throw FileError({path_, comma_.line},
                    fmt::format("{} has a comma and {} on line {} has a point, but all numbers must have the "
                                "same decimal mark and no thousands separator",
                                in_quotes(comma_.text), in_quotes(point_.text), point_.line));
  }
  if (!comma_is_decimal_) {
    throw FileError({path_, comma_.line},
                    fmt::format("the comma in {} may mark decimals or thousands; write a decimal point and "
                                "no thousands separator",
                                in_quotes(comma_.text)));
  }
}

}  // namespace wayfield
