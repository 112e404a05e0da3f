#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wayfield {

struct CsvColumn {
  enum Need {
    kRequired,
    kOptional,  ///< The column may be absent, and its fields empty.
    kIfNumber,  ///< Also, a field that is no number counts as empty.
  };

  std::string_view name;
  Need need = kRequired;
  std::vector<std::string> other_names{};  ///< For a header that lacks `name`.
};

struct CsvLimits {
  int megabytes = 0;
  int rows = 0;
};

/// One value for each column asked for, in that order. Those of required columns are always there.
using CsvRow = std::vector<std::optional<double>>;

/// Calls `visit` with each row of a table as people and spreadsheets save it: docs/formats.md lists the
/// forms. Throws a FileError where a number is not finite, or could be read in two ways.
void read_csv_numbers(const std::filesystem::path& path, const std::vector<CsvColumn>& columns,
                      CsvLimits limits, const std::function<void(const CsvRow&)>& visit);

}  // namespace wayfield
