#include "wayfield/io/csv_header.hpp"

#include <algorithm>
#include <array>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

/// A title need not be a valid record.
std::optional<CsvRecords> first_record(std::string_view text, char separator, int line) {
  CsvRecords records(text, separator, line);
  try {
    records.next();
  } catch (const InputError&) {
    return std::nullopt;
  }
  return records;
}

bool starts_like_number(std::string_view field) { return field.find_first_of("+-.0123456789") == 0; }

bool starts_with_row(std::string_view text, const CsvRecords& header) {
  const std::optional<CsvRecords> record = first_record(text, header.separator(), 0);
  if (!record || std::ranges::count_if(record->fields(), starts_like_number) < 2) return false;
  return header.separator() != ' ' || record->fields().size() == header.fields().size();
}

}  // namespace

std::string read_table_text(const std::filesystem::path& path, int max_megabytes) {
  constexpr const char* kWorkbook = "this is a workbook or an archive: save the table as CSV";
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kBinaries{
      {{"PK\3\4", kWorkbook},
       {"\xD0\xCF\x11\xE0", kWorkbook},
       {"ULog\1",
        "this is PX4's binary log: convert it with ulog2csv -m vehicle_local_position,battery_status"},
       {"\xA3\x95\x80", "this is ArduPilot's binary log: convert it to a .log with Mission Planner"}}};
  const std::string start = read_first_bytes(path);
  for (const auto& [signature, advice] : kBinaries) {
    if (start.starts_with(signature)) throw FileError({path}, advice);
  }
  return read_text(path, max_megabytes);
}

std::string folded_heading(std::string_view heading) {
  std::string text(heading);
  // Excel on Windows saves a sign as one byte.
  constexpr std::array<std::pair<std::string_view, const char*>, 7> kSigns{{{"µ", "u"},
                                                                            {"μ", "u"},
                                                                            {"°", "deg"},
                                                                            {"(\xB5", "u"},
                                                                            {"[\xB5", "u"},
                                                                            {"(\xB0", "deg"},
                                                                            {"[\xB0", "deg"}}};
  for (const auto& [sign, word] : kSigns) {
    if (const std::size_t at = text.find(sign); at != std::string::npos) text.replace(at, sign.size(), word);
  }
  return folded_name(text);
}

std::optional<CsvRecords> find_csv_header(std::string_view text,
                                          const std::function<bool(const CsvRecords&)>& is_header) {
  std::optional<CsvRecords> header;
  const std::size_t unsearched = text.size() - std::min(text.size(), CsvRecords::kMaxBytes);
  for (int line = 1; line <= kLastCsvHeaderLine && text.size() > unsearched; ++line, take_line(text)) {
    if (header && starts_with_row(text, *header)) break;
    if (header && text.starts_with("# ")) continue;     // A comment may hold the header's words too.
    if (text.starts_with("# ")) text.remove_prefix(2);  // As NumPy writes a header.
    for (const char separator : {',', ';', '\t', '|', ' '}) {
      std::optional<CsvRecords> record = first_record(text, separator, line);
      if (!record || !is_header(*record)) continue;
      if (!header || header->fields() != record->fields()) header = std::move(record);
      break;
    }
  }
  return header;
}

}  // namespace wayfield
