#include "wayfield/io/dataflash_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "wayfield/io/csv_records.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

using Fields = std::vector<std::string_view>;

/// The filters' and the batteries', as they are called now and were before.
constexpr std::array<std::string_view, 4> kMessages{"XKF1", "NKF1", "BAT", "CURR"};
constexpr std::array<std::string_view, 10> kColumns{"TimeUS", "VN", "VE",   "VD",   "PN",
                                                    "PE",     "PD", "Volt", "Curr", "Inst"};
/// A format's line is "FMT, number, length, name, types, column, ...".
constexpr std::size_t kFormatName = 3;
constexpr std::size_t kFormatTypes = 4;

/// Where a message has each column, and the number of its filter. Past its end if it has none.
struct Format {
  explicit Format(const Fields& line) : width(line.size() - kFormatTypes) {
    const auto place_of = [&](std::string_view name) {
      return std::find(line.begin() + kFormatTypes + 1, line.end(), name) - line.begin() - kFormatTypes;
    };
    std::ranges::transform(kColumns, places.begin(), place_of);
    places.back() = std::min(places.back(), place_of("Instance"));
    filter = place_of("C");
  }

  std::size_t width;
  std::array<std::size_t, kColumns.size()> places{};
  std::size_t filter = 0;
};

void append_row(std::string& csv, const Fields& message, const Format& format) {
  // A log ends where the power went off.
  if (message.size() < format.width) return;
  if (message.size() > format.width)
    throw InputError(
        fmt::format("the message has {} fields, but its format has {}", message.size(), format.width));
  if (format.filter < format.width && message[format.filter] != "0") return;
  for (const std::size_t place : format.places)
    csv.append(place < format.width ? message[place] : "").append(",");
}

}  // namespace

bool is_dataflash_text(std::string_view text) { return text.starts_with("FMT,"); }

std::string dataflash_as_csv(std::string_view text, const std::filesystem::path& path) {
  take_line(text);  // It is the format of formats.
  std::string csv = fmt::format("{}\n", fmt::join(kColumns, ","));
  std::map<std::string_view, Format> formats;
  for (FilePlace place{path, 2}; !text.empty(); ++place.line, csv += '\n') {
    const std::string_view line = take_line(text);
    const std::string_view name = line.substr(0, line.find(','));
    const auto format = formats.find(name);
    if (name != "FMT" && format == formats.end()) continue;
    at_place(place, [&] {
      CsvRecords records(line, ',', place.line);
      records.next();
      const Fields& fields = records.fields();
      if (format != formats.end()) {
        append_row(csv, fields, format->second);
      } else if (fields.size() > kFormatTypes && std::ranges::count(kMessages, fields[kFormatName]) > 0) {
        formats.insert_or_assign(fields[kFormatName], Format(fields));
      }
    });
  }
  return csv;
}

}  // namespace wayfield
