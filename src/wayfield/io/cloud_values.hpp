#pragma once

#include <bit>
#include <cstring>
#include <string_view>

namespace wayfield {

/// How a cloud's file or message stores one number.
struct ValueType {
  enum Kind { kFloat, kSigned, kUnsigned };

  Kind kind = kFloat;
  int size = 4;  ///< Bytes: 1, 2, 4 or 8, and no less than 4 for a float.

  [[nodiscard]] double decode(const char* bytes, std::endian order = std::endian::little) const {
    if (kind != kFloat || size != 4 || order != std::endian::native) return decode_any(bytes, order);
    float value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }

 private:
  [[nodiscard]] double decode_any(const char* bytes, std::endian order) const;
};

/// Removes the next number from a row of text. It may be NaN. Throws InputError if there is none.
double take_value(std::string_view& row);

/// Throws InputError unless it is from 0 to `most`.
int parse_count(std::string_view name, std::string_view text, int most);

}  // namespace wayfield
