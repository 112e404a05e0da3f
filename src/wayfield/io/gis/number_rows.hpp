#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "wayfield/io/file_error.hpp"

namespace wayfield {

/// Calls `read` with the fields of each line that is not blank or a comment, as Mission Planner parts them:
/// at spaces, tabs and commas. An InputError gains the line.
void for_each_row(std::string_view text, const std::filesystem::path& path,
                  const std::function<void(const std::vector<std::string_view>&)>& read);

}  // namespace wayfield
