#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "wayfield/io/csv_records.hpp"

namespace wayfield {

inline constexpr int kLastCsvHeaderLine = 100;

/// As read_text, but it says what to do with a workbook or an autopilot's binary log.
std::string read_table_text(const std::filesystem::path& path, int max_megabytes);

/// As folded_name, but the signs for micro and degrees become "u" and "deg".
std::string folded_heading(std::string_view heading);

/// The records at the first line that some separator splits into a header. Any lines above it are a title,
/// and so is one whose words would pass for a header, if another follows before any row.
std::optional<CsvRecords> find_csv_header(std::string_view text,
                                          const std::function<bool(const CsvRecords&)>& is_header);

}  // namespace wayfield
