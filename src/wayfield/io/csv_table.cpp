#include "wayfield/io/csv_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "wayfield/io/csv_header.hpp"
#include "wayfield/io/csv_rows.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

using Fields = std::vector<std::string_view>;
/// For each column, the places in a header that it may have.
using Places = std::vector<std::vector<std::size_t>>;

constexpr std::size_t kNone = std::string_view::npos;

class Headings {
 public:
  explicit Headings(const std::vector<CsvColumn>& columns) : count_(columns.size()) {
    for (std::size_t column = 0; column < count_; ++column) {
      add(columns[column].name, column);
      for (const std::string& other : columns[column].other_names) add(other, count_ + column);
    }
  }

  /// Other names count only where a column's own is absent.
  [[nodiscard]] Places places_in(const Fields& header) const {
    Places places(2 * count_);
    for (std::size_t i = 0; i < header.size(); ++i) {
      const auto found = slots_.find(folded_heading(header[i]));
      if (found != slots_.end()) places[found->second].push_back(i);
    }
    for (std::size_t column = 0; column < count_; ++column) {
      if (places[column].empty()) places[column] = places[count_ + column];
    }
    places.resize(count_);
    return places;
  }

 private:
  /// A heading may end in its unit, as in "Start X (m)".
  void add(std::string_view name, std::size_t slot) {
    for (const char* unit : {"", "m", "metres", "meters"}) slots_.emplace(folded_name(name) + unit, slot);
  }

  std::size_t count_;
  std::map<std::string, std::size_t> slots_;
};

Fields missing_from(const Places& places, const std::vector<CsvColumn>& columns) {
  Fields missing;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].need == CsvColumn::kRequired && places[i].empty()) missing.push_back(columns[i].name);
  }
  return missing;
}

CsvRecords records_at_header(const std::filesystem::path& path, std::string_view text,
                             const std::vector<CsvColumn>& columns, const Headings& headings) {
  const Fields required = missing_from(Places(columns.size()), columns);
  Fields fewest_missing = required;
  int best_line = 0;
  const std::optional<CsvRecords> header = find_csv_header(text, [&](const CsvRecords& record) {
    const Fields missing = missing_from(headings.places_in(record.fields()), columns);
    if (missing.size() < fewest_missing.size()) {
      fewest_missing = missing;
      best_line = record.line();
    }
    return missing.empty();
  });
  if (header) return *header;
  if (best_line > 0) {
    throw FileError({path, best_line},
                    fmt::format("the header lacks {}; it must name the columns {}",
                                fmt::join(fewest_missing, ", "), fmt::join(required, ", ")));
  }
  throw FileError({path}, fmt::format("a header in the first {} lines must name the columns {}",
                                      kLastCsvHeaderLine, fmt::join(required, ", ")));
}

std::size_t only_place(const CsvColumn& column, const std::vector<std::size_t>& places) {
  if (places.size() > 1 && column.need != CsvColumn::kIfNumber) {
    throw InputError(
        fmt::format("columns {} and {} both stand for {}", places[0] + 1, places[1] + 1, column.name));
  }
  return places.empty() ? kNone : places.back();
}

}  // namespace

void read_csv_numbers(const std::filesystem::path& path, const std::vector<CsvColumn>& columns,
                      CsvLimits limits, const std::function<void(const CsvRow&)>& visit) {
  const std::string text = read_table_text(path, limits.megabytes);
  const Headings headings(columns);
  const CsvRecords header = records_at_header(path, text, columns, headings);
  std::vector<std::size_t> places(columns.size());
  at_place({path, header.line()}, [&] {
    std::ranges::transform(columns, headings.places_in(header.fields()), places.begin(), only_place);
  });
  CsvRows rows(path, header);
  CsvRow row(columns.size());
  rows.read(limits.rows, [&] {
    rows.require_whole();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].need == CsvColumn::kIfNumber) {
        row[i] = number_with_either_mark(rows.text(places[i]));
      } else if (columns[i].need == CsvColumn::kOptional && rows.text(places[i]).empty()) {
        row[i].reset();
      } else {
        row[i] = rows.required_number(places[i], columns[i].name);
      }
    }
    visit(row);
  });
}

}  // namespace wayfield
