#include "wayfield/io/recording/recording_limits.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {

void require_length(std::string_view what, std::uint64_t bytes, int max_megabytes) {
  if (bytes > static_cast<std::uint64_t>(max_megabytes) * 1'000'000) {
    throw InputError(
        fmt::format("{} claims {} bytes, but may have at most {} MB", what, bytes, max_megabytes));
  }
}

std::string_view checked_name(std::string_view name) {
  constexpr std::size_t kMaxBytes = 1000;
  if (name.size() <= kMaxBytes) return name;
  throw InputError(fmt::format("the name {} has {} bytes, but may have at most {}", in_quotes(name),
                               name.size(), kMaxBytes));
}

void require_scans(std::size_t count) {
  constexpr std::size_t kMaxScans = 5'000'000;  // 35 hours at 40 Hz
  if (count > kMaxScans)
    throw InputError(fmt::format("a recording may have at most {} scans of one lidar", kMaxScans));
}

void require_channels(std::size_t count) {
  // As many as MCAP can number.
  constexpr std::size_t kMaxChannels = 65'536;
  if (count > kMaxChannels)
    throw InputError(fmt::format("a bag may have at most {} topics or connections", kMaxChannels));
}

}  // namespace wayfield
