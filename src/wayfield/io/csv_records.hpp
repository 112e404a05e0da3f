#pragma once

#include <string_view>
#include <vector>

namespace wayfield {

/// Splits delimited text into records. A field in double quotes may hold separators and line breaks.
class CsvRecords {
 public:
  static constexpr std::size_t kMaxFields = 20'000;
  static constexpr std::size_t kMaxBytes = 1'000'000;  ///< Of one record.
  static constexpr int kMaxLines = 20'000'000;

  /// With a space as the `separator`, any run of spaces and tabs parts two fields.
  CsvRecords(std::string_view text, char separator, int first_line = 1)
      : rest_(text), separator_(separator), next_line_(first_line) {}

  /// Moves to the next record, if there is one. Throws InputError on an open quote, or past a limit.
  bool next();

  /// Without their outer quotes and blanks.
  [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
  [[nodiscard]] char separator() const { return separator_; }
  /// Where the record begins.
  [[nodiscard]] int line() const { return line_; }
  /// False for a last record that the text stops in.
  [[nodiscard]] bool ends_in_line_break() const { return ends_in_line_break_; }

 private:
  std::string_view take_field(std::string_view& text);
  std::string_view take_bare(std::string_view& text) const;
  std::string_view take_quoted(std::string_view& text);
  void skip_blanks(std::string_view& text) const;

  std::string_view rest_;
  char separator_;
  int next_line_;
  int line_ = 0;
  bool ends_in_line_break_ = false;
  std::vector<std::string_view> fields_;
};

}  // namespace wayfield
