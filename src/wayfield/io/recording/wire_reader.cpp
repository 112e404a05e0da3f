#include "wayfield/io/recording/wire_reader.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {

WireReader::WireReader(std::string_view bytes, Encoding encoding) : bytes_(bytes), encoding_(encoding) {
  if (encoding == Encoding::kRos1) return;
  // Four bytes name the flavour, with the lowest bit for little-endian. Alignment counts from after them.
  constexpr int kPlainCdr = 0;
  constexpr int kPlainCdr2 = 6;
  const auto flavour = number_at<std::uint16_t>(take(4).data(), true);
  const int version = flavour & ~1;
  if (version != kPlainCdr && version != kPlainCdr2) {
    throw InputError(fmt::format("the encoding is {:#06x}, but must be plain CDR", flavour));
  }
  big_endian_ = flavour == version;
  most_alignment_ = version == kPlainCdr ? 8 : 4;
  bytes_.remove_prefix(position_);
  position_ = 0;
}

std::size_t WireReader::count(std::size_t least_item_size) {
  const std::size_t count = number<std::uint32_t>();
  if (count * least_item_size > bytes_.size() - position_) refuse(count * least_item_size);
  return count;
}

std::string_view WireReader::text() {
  const std::string_view text = blob();
  return text.substr(0, text.find('\0'));
}

void WireReader::refuse(std::size_t size) const {
  throw InputError(
      fmt::format("a field claims {} bytes, but only {} are left", size, bytes_.size() - position_));
}

}  // namespace wayfield
