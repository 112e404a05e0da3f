#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "wayfield/io/csv_records.hpp"

namespace wayfield {

/// The rows below a header. Numbers may have either decimal mark, but only one throughout the file.
class CsvRows {
 public:
  /// `header` is at the header of that file's text.
  CsvRows(std::filesystem::path path, const CsvRecords& header);

  /// Calls `visit` at each row that holds data. Throws a FileError, which gives the line to an InputError of
  /// `visit`, and at the end if a mark might group thousands instead.
  void read(int most_rows, const std::function<void()>& visit);

  // Of the row being visited.

  /// Whether the file ends in it, before its last column.
  [[nodiscard]] bool is_cut_short() const;
  void require_whole() const;
  /// Empty past the row's end.
  [[nodiscard]] std::string_view text(std::size_t column) const;
  /// Nothing unless it is a finite number.
  std::optional<double> number(std::size_t column);
  /// Throws an InputError about `name` unless it is one.
  double required_number(std::size_t column, std::string_view name);

 private:
  struct Example {
    std::string_view text;
    int line = 0;
  };

  [[nodiscard]] bool holds_no_data() const;
  void require_width() const;
  void require_one_decimal_mark() const;

  std::filesystem::path path_;
  CsvRecords records_;
  std::vector<std::string_view> header_;
  std::size_t named_columns_;
  int rows_ = 0;
  bool comma_is_decimal_;
  Example point_;
  Example comma_;
};

/// Nothing unless the field is a finite number, with either decimal mark.
std::optional<double> number_with_either_mark(std::string_view field);

}  // namespace wayfield
