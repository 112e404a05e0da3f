#include "wayfield/io/cloud_values.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "wayfield/core/error.hpp"
#include "wayfield/io/plain_number.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {

double ValueType::decode_any(const char* bytes, std::endian order) const {
  std::uint64_t bits = 0;
  for (int i = 0; i < size; ++i) {
    bits = bits << 8 | static_cast<std::uint8_t>(bytes[order == std::endian::big ? i : size - 1 - i]);
  }
  if (kind == kUnsigned) return static_cast<double>(bits);
  const int unused = 64 - 8 * size;
  if (kind == kSigned) return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
  return size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

double take_value(std::string_view& row) {
  if (double value = 0; take_plain_number(row, value)) return value;
  const std::string_view word = take_word(row);
  if (word.empty()) throw InputError("the row has fewer values than the header says");
  const std::optional<double> value = to_number(word);
  return value ? *value : parse_finite("a value", word);
}

int parse_count(std::string_view name, std::string_view text, int most) {
  const int count = parse_integer(name, text);
  if (count >= 0 && count <= most) return count;
  throw InputError(fmt::format("{} is {}, but must be from 0 to {}", name, count, most));
}

}  // namespace wayfield
