#pragma once

#include <limits>

#include "wayfield/io/recording/byte_stream.hpp"
#include "wayfield/io/recording/decompressor.hpp"

namespace wayfield {

inline constexpr std::uint64_t kToTheEnd = std::numeric_limits<std::uint64_t>::max();

/// What the next `length` bytes of `packed` hold, in one frame or several. Reading it throws an InputError
/// where they are damaged.
std::unique_ptr<ByteSource> unpacked(ByteStream& packed, Compression compression,
                                     std::uint64_t length = kToTheEnd);

}  // namespace wayfield
