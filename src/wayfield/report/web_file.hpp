#pragma once

#include <string_view>

namespace wayfield {

/// The text of a file in web/, such as "plot.js". The build embeds them all.
std::string_view web_file(std::string_view name);

}  // namespace wayfield
