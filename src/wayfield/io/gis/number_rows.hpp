#pragma once

#include <functional>
#include <vector>

#include "wayfield/io/file_error.hpp"

namespace wayfield {

/// Calls `read` with the fields of each line that is not blank or a comment, as Mission Planner parts them:
/// at spaces, tabs and commas. `place` is that of the first line, and an InputError gains its own.
void for_each_row(std::string_view text, FilePlace place,
                  const std::function<void(const std::vector<std::string>&)>& read);

}  // namespace wayfield
