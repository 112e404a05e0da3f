#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wayfield {

/// Whether it is the .log that Mission Planner makes of ArduPilot's .bin, where each line is a message.
bool is_dataflash_text(std::string_view text);

/// Its first filter's motion and its batteries as a table, each row on its message's line. Throws a
/// FileError.
std::string dataflash_as_csv(std::string_view text, const std::filesystem::path& path);

}  // namespace wayfield
