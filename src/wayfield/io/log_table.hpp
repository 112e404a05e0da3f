#pragma once

#include <filesystem>

#include "wayfield/io/log_columns.hpp"

namespace wayfield {

/// The numbers of one flight log, as its file has them.
struct LogTable {
  LogColumns columns;
  /// One for each row, of each quantity that it has. NaN stands for a field with none.
  std::array<std::vector<double>, kLogQuantities> values{};
  std::vector<std::string> warnings{};
};

/// `named` are the columns that the user named. Throws a FileError.
LogTable read_log_table(const std::filesystem::path& path, const std::vector<LogColumn>& named);

}  // namespace wayfield
