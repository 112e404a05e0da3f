#include "wayfield/io/log_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wayfield/io/csv_header.hpp"
#include "wayfield/io/csv_rows.hpp"
#include "wayfield/io/dataflash_text.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/time_stamp.hpp"

namespace wayfield {
namespace {

constexpr int kMostMegabytes = 500;
constexpr int kMostRows = 3'000'000;

/// It names a time, and motion or power.
CsvRecords header_of(const std::filesystem::path& path, std::string_view text,
                     const std::vector<LogColumn>& named) {
  std::string_view lack = "a time; --column time=HEADING names one";
  const std::optional<CsvRecords> header = find_csv_header(text, [&](const CsvRecords& record) {
    const LogColumns columns = find_log_columns(record.fields(), named);
    if (!columns[kLogTime]) return false;
    lack = "motion or power; --column QUANTITY=HEADING names a column";
    return columns.has_motion() || columns.has_power();
  });
  if (header) return *header;
  throw FileError({path}, fmt::format("no header names {}. A flight needs time; {}; and {}", lack,
                                      kMotionAdvice, kPowerAdvice));
}

/// Its first row decides whether the column holds numbers, or dates and times of day.
class TimeColumn {
 public:
  TimeColumn(LogColumn& column, std::size_t place) : column_(column), place_(place) {}

  double read(CsvRows& rows) {
    const std::string_view text = rows.text(place_);
    if (!has_stamps_) has_stamps_ = text.find(':') != std::string_view::npos;
    if (!*has_stamps_) return rows.required_number(place_, column_.heading);
    const std::optional<TimeStamp> stamp = to_time_stamp(text);
    if (!stamp) {
      throw InputError(
          fmt::format("{} is {}, but must be a time with its seconds, as 2026-05-04T10:15:00.25Z",
                      column_.heading, in_quotes(text)));
    }
    column_.unit = std::string("s");
    // The clock has passed midnight, or the hour.
    if (stamp->period > 0 && last_ - stamp->seconds > stamp->period - kLongestStep) passed_ += stamp->period;
    last_ = stamp->seconds;
    return passed_ + stamp->seconds;
  }

 private:
  static constexpr double kLongestStep = 60;  // s

  LogColumn& column_;
  std::size_t place_;
  std::optional<bool> has_stamps_;
  double last_ = 0;
  double passed_ = 0;
};

/// Loggers write "nan", "--.--" or nothing where they have no value. Text with a digit was meant as one.
struct ValueColumn {
  Quantity quantity;
  std::size_t place;
  std::size_t unread = 0;
  std::string_view first_unread{};

  double read(CsvRows& rows) {
    if (const std::optional<double> number = rows.number(place)) return *number;
    const std::string_view text = rows.text(place);
    if (text.find_first_of("0123456789") != std::string_view::npos && unread++ == 0) first_unread = text;
    return NAN;
  }
};

LogTable read_columns(const std::filesystem::path& path, const CsvRecords& header,
                      const LogColumns& columns) {
  LogTable table{columns};
  const auto warn = [&](const std::string& text) { table.warnings.push_back(path.string() + ": " + text); };
  const auto place_of = [&](const LogColumn& column) -> std::size_t {
    const std::vector<std::string_view>& headings = header.fields();
    if (std::ranges::count(headings, column.heading) > 1)
      warn(fmt::format("several columns are called {}, and the first is read", in_quotes(column.heading)));
    return std::ranges::find(headings, column.heading) - headings.begin();
  };
  TimeColumn time(*table.columns[kLogTime], place_of(*columns[kLogTime]));
  std::vector<ValueColumn> others;
  for (const std::optional<LogColumn>& column : columns.columns) {
    if (column && column->quantity != kLogTime) others.push_back({column->quantity, place_of(*column)});
  }
  CsvRows rows(path, header);
  rows.read(kMostRows, [&] {
    if (rows.is_cut_short()) return warn("the last row is cut short, and left out");
    table.values[kLogTime].push_back(time.read(rows));
    for (ValueColumn& column : others) table.values[column.quantity].push_back(column.read(rows));
  });
  for (const ValueColumn& column : others) {
    if (column.unread == 0) continue;
    warn(fmt::format("{} {} left out of {} for holding no plain number, as {}", column.unread,
                     column.unread == 1 ? "row is" : "rows are", in_quotes(columns[column.quantity]->heading),
                     in_quotes(column.first_unread)));
  }
  return table;
}

/// The headings of the columns of motion and power that hold no number.
std::vector<std::string> empty_columns(const LogTable& table) {
  std::vector<std::string> headings;
  for (int quantity = kLogVx; quantity < kLogPayload; ++quantity) {
    if (table.columns[quantity] &&
        std::ranges::all_of(table.values[quantity], [](double value) { return std::isnan(value); }))
      headings.push_back(table.columns[quantity]->heading);
  }
  return headings;
}

/// A ground station logs every column that it knows, whether the vehicle fills it or not.
void replace_empty_columns(LogTable& table, const std::filesystem::path& path, const CsvRecords& header,
                           const std::vector<LogColumn>& named) {
  const std::vector<std::string> empty = empty_columns(table);
  if (empty.empty()) return;
  const std::string fault = fmt::format("the column {} holds no number", in_quotes(empty[0]));
  std::vector<std::string_view> headings = header.fields();
  std::erase_if(headings, [&](std::string_view heading) { return std::ranges::count(empty, heading) > 0; });
  const LogColumns others = find_log_columns(headings, named);
  if (others.has_motion() != table.columns.has_motion() || others.has_power() != table.columns.has_power())
    throw FileError({path}, fault);
  table = read_columns(path, header, others);
  if (!empty_columns(table).empty()) throw FileError({path}, fault);
  table.warnings.push_back(fmt::format("{}: {}, so others are read", path.string(), fault));
}

}  // namespace

LogTable read_log_table(const std::filesystem::path& path, const std::vector<LogColumn>& named) {
  std::string text = read_table_text(path, kMostMegabytes);
  if (is_dataflash_text(text)) text = dataflash_as_csv(text, path);
  const CsvRecords header = header_of(path, text, named);
  LogTable table = read_columns(path, header, find_log_columns(header.fields(), named));
  const std::vector<double>& times = table.values[kLogTime];
  if (times.empty()) throw FileError({path}, "there are no rows below the header");
  if (times.size() > 1 && std::ranges::adjacent_find(times, std::not_equal_to()) == times.end()) {
    throw FileError({path}, fmt::format("the column {} never changes; a spreadsheet may have rounded it",
                                        in_quotes(table.columns[kLogTime]->heading)));
  }
  replace_empty_columns(table, path, header, named);
  return table;
}

}  // namespace wayfield
