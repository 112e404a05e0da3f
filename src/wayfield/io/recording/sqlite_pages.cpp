#include "wayfield/io/recording/sqlite_pages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wayfield/core/error.hpp"
#include "wayfield/io/recording/recording_limits.hpp"

namespace wayfield {
namespace {

std::string_view take_bytes(std::string_view& bytes, std::uint64_t count) {
  if (count > bytes.size()) throw CutOff();
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::int64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const unsigned char byte : bytes) value = value << 8 | byte;
  return static_cast<std::int64_t>(value);
}

std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (int i = 0; i < 8; ++i) {
    const auto byte = static_cast<unsigned char>(take_bytes(bytes, 1)[0]);
    value = value << 7 | (byte & 0x7F);
    if (byte < 0x80) return value;
  }
  return value << 8 | big_endian(take_bytes(bytes, 1));
}

/// A column's serial type gives an integer's width, or stands for 0 or 1 itself.
std::optional<std::int64_t> take_integer(std::uint64_t type, std::string_view& body) {
  constexpr std::array<int, 7> kWidths{0, 1, 2, 3, 4, 6, 8};
  if (type == 8 || type == 9) return type - 8;
  if (type == 0 || type >= kWidths.size()) return std::nullopt;
  return big_endian(take_bytes(body, kWidths[type]));
}

/// A record that is not (rowid, integer, integer, blob) belongs to another table.
std::optional<MessageRow> message_in(std::string_view record, std::int64_t id) {
  constexpr std::uint64_t kEmptyBlob = 12;
  std::string_view types = record;
  take_bytes(record, take_varint(types));
  if (take_varint(types) != 0) return std::nullopt;
  const std::optional<std::int64_t> topic_id = take_integer(take_varint(types), record);
  const std::optional<std::int64_t> received_ns = take_integer(take_varint(types), record);
  const std::uint64_t data_type = take_varint(types);
  if (!topic_id || !received_ns || data_type < kEmptyBlob || data_type % 2 != 0) return std::nullopt;
  return MessageRow{id, *topic_id, *received_ns, take_bytes(record, (data_type - kEmptyBlob) / 2)};
}

/// Each from its start to the end of the page. There are none unless the page is a leaf of a table.
std::vector<std::string_view> cells_of(std::string_view page) {
  constexpr char kTableLeaf = 0x0D;
  constexpr std::size_t kHeaderSize = 8;
  std::vector<std::string_view> cells;
  if (page.size() < kHeaderSize || page[0] != kTableLeaf) return cells;
  const std::string_view offsets = page.substr(kHeaderSize, 2 * big_endian(page.substr(3, 2)));
  for (std::size_t i = 0; i + 2 <= offsets.size(); i += 2) {
    const std::size_t offset = big_endian(offsets.substr(i, 2));
    if (offset >= kHeaderSize && offset < page.size()) cells.push_back(page.substr(offset));
  }
  return cells;
}

std::optional<std::uint64_t> id_of(std::string_view cell) {
  try {
    take_varint(cell);
    return take_varint(cell);
  } catch (const CutOff&) {
    return std::nullopt;
  }
}

}  // namespace

SqlitePages::SqlitePages(const std::filesystem::path& path)
    : file_(path), written_size_(written_size(file_)) {
  std::array<std::uint8_t, 100> bytes{};
  if (written_size_ < std::ssize(bytes)) throw CutOff();
  file_.seek(0);
  file_.read(bytes);
  const std::string_view header(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  page_size_ = big_endian(header.substr(16, 2));
  if (page_size_ == 1) page_size_ = 1 << 16;
  if (page_size_ < 512 || !std::has_single_bit(static_cast<std::uint64_t>(page_size_))) {
    throw InputError(fmt::format("the page size is {}, but must be a power of two from 512", page_size_));
  }
  usable_size_ = page_size_ - bytes[20];
  declared_size_ = page_size_ * big_endian(header.substr(28, 4));
  has_free_pages_ = big_endian(header.substr(36, 4)) > 0;
}

bool SqlitePages::lacks_pages() const {
  // A message that ends in zeros can blank the last page, but never two. Free pages may all be blank.
  return file_.size() < declared_size_ ||
         (!has_free_pages_ && written_size_ + 2 * page_size_ <= declared_size_);
}

void SqlitePages::salvage(const std::function<void(const MessageRow&)>& take, const Progress& progress) {
  const std::int64_t pages = (written_size_ + page_size_ - 1) / page_size_;
  std::vector<std::pair<std::uint64_t, std::int64_t>> leaves;  // The first id on each, and its number.
  for (std::int64_t number = 2; number <= pages; ++number) {
    const std::string bytes = page(number);
    const std::vector<std::string_view> cells = cells_of(bytes);
    if (const auto id = cells.empty() ? std::nullopt : id_of(cells[0])) leaves.emplace_back(*id, number);
  }
  std::ranges::sort(leaves);

  std::string record;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const std::string bytes = page(leaves[i].second);
    for (const std::string_view cell : cells_of(bytes)) {
      if (const std::optional<MessageRow> row = row_at(cell, record)) take(*row);
    }
    if (progress && i % 64 == 0) progress(static_cast<double>(i) / static_cast<double>(leaves.size()));
  }
}

/// As much of it as was written. The first page is number 1.
std::string SqlitePages::page(std::int64_t number) {
  const std::int64_t start = (number - 1) * page_size_;
  const std::int64_t end =
      lacks_pages() && written_size_ + page_size_ <= file_.size() ? written_size_ : file_.size();
  if (start < 0 || start >= end) return {};
  std::string bytes(std::min(usable_size_, end - start), '\0');
  file_.seek(start);
  file_.read({reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  return bytes;
}

std::optional<MessageRow> SqlitePages::row_at(std::string_view cell, std::string& record) {
  try {
    const std::uint64_t size = take_varint(cell);
    const auto id = static_cast<std::int64_t>(take_varint(cell));
    if (size > std::min<std::uint64_t>(file_.size(), kMaxMessageMegabytes * 1'000'000)) return std::nullopt;
    // The format's rule for how much of a large record stays in its cell.
    const std::uint64_t most = usable_size_ - 35;
    if (size <= most) return message_in(take_bytes(cell, size), id);
    const std::uint64_t least = (usable_size_ - 12) * 32 / 255 - 23;
    const std::uint64_t fitting = least + (size - least) % (usable_size_ - 4);
    record = take_bytes(cell, fitting <= most ? fitting : least);
    append_overflow(record, size, big_endian(take_bytes(cell, 4)));
    return message_in(record, id);
  } catch (const CutOff&) {
    return std::nullopt;
  }
}

void SqlitePages::append_overflow(std::string& record, std::size_t size, std::int64_t next_page) {
  while (record.size() < size) {
    const std::string bytes = page(next_page);
    // Each page belongs to one row. An old copy of a row, on a freed page, may lead to it again.
    overflow_bytes_ += std::ssize(bytes);
    if (overflow_bytes_ > 4 * file_.size()) throw InputError("the database is damaged: its rows share pages");
    std::string_view rest = bytes;
    next_page = big_endian(take_bytes(rest, 4));
    record += take_bytes(rest, std::min<std::size_t>(size - record.size(), usable_size_ - 4));
  }
}

}  // namespace wayfield
