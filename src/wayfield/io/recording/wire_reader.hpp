#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "wayfield/io/recording/bag_message.hpp"

namespace wayfield {

template <typename Number>
Number number_at(const char* place, bool big_endian) {
  std::array<char, sizeof(Number)> bytes;
  std::memcpy(bytes.data(), place, bytes.size());
  if (big_endian) std::ranges::reverse(bytes);
  return std::bit_cast<Number>(bytes);
}

/// Reads the fields of one message. ROS 1 packs them, as do the records of both containers; CDR aligns them.
/// Throws an InputError rather than pass the end.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes, Encoding encoding = Encoding::kRos1);

  [[nodiscard]] Encoding encoding() const { return encoding_; }
  [[nodiscard]] bool at_end() const { return position_ == bytes_.size(); }

  template <typename Number>
  Number number() {
    take(-position_ & (std::min(sizeof(Number), most_alignment_) - 1));
    return number_at<Number>(take(sizeof(Number)).data(), big_endian_);
  }
  /// The length of a list, which is refused if the rest could not hold that many items.
  std::size_t count(std::size_t least_item_size);
  std::string_view blob() { return take(count(1)); }
  std::string_view text();

 private:
  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - position_) refuse(size);
    position_ += size;
    return bytes_.substr(position_ - size, size);
  }
  [[noreturn]] void refuse(std::size_t size) const;

  std::string_view bytes_;
  Encoding encoding_;
  std::size_t position_ = 0;
  std::size_t most_alignment_ = 1;
  bool big_endian_ = false;
};

}  // namespace wayfield
