#pragma once

#include <cstdint>
#include <string_view>

namespace wayfield {

inline constexpr int kMaxHeaderMegabytes = 16;    ///< Of a record that describes others.
inline constexpr int kMaxMessageMegabytes = 256;  ///< Of a message that is read.
inline constexpr int kMaxRecordMegabytes = 2000;  ///< Of a chunk, or anything else that is never held whole.

/// Throws an InputError that gives the length and the limit.
void require_length(std::string_view what, std::uint64_t bytes, int max_megabytes);

/// For a topic or a frame. Throws an InputError if it is too long to keep.
std::string_view checked_name(std::string_view name);
/// Throws an InputError if one lidar has too many scans.
void require_scans(std::size_t count);
/// Throws an InputError if a file has too many topics or connections.
void require_channels(std::size_t count);

}  // namespace wayfield
