#pragma once

#include <limits>
#include <string>

#include "wayfield/io/recording/byte_stream.hpp"
#include "wayfield/io/recording/decompressor.hpp"

namespace wayfield {

inline constexpr std::uint64_t kToTheEnd = std::numeric_limits<std::uint64_t>::max();

/// The next `length` bytes of `whole`, as they are.
std::unique_ptr<ByteSource> stretch_of(ByteStream& whole, std::uint64_t length);

/// What the next `length` bytes of `packed` hold, in one frame or several. Reading it throws an InputError
/// where they are damaged.
std::unique_ptr<ByteSource> unpacked(ByteStream& packed, Compression compression,
                                     std::uint64_t length = kToTheEnd);

/// What one frame in memory holds. Throws an InputError if it is damaged, cut or larger than the limit.
std::string unpacked(std::string_view packed, Compression compression, int max_megabytes);

}  // namespace wayfield
