#include "wayfield/io/recording/byte_stream.hpp"

#include <algorithm>

namespace wayfield {

std::string_view ByteStream::take(std::size_t count) {
  const std::string_view bytes = peek(count);
  if (bytes.size() < count) throw CutOff();
  begin_ += count;
  return bytes.substr(0, count);
}

void ByteStream::skip(std::uint64_t count) {
  while (count > end_ - begin_) {
    count -= end_ - begin_;
    begin_ = end_;
    const std::uint64_t jumped = source_->jump(count);
    fetched_ += jumped;
    count -= jumped;
    if (count > 0 && at_end()) throw CutOff();
  }
  begin_ += count;
}

void ByteStream::fill(std::size_t least) {
  constexpr std::size_t kBlockSize = 1 << 16;
  if (begin_ > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  while (end_ < least) {
    if (end_ == buffer_.size()) buffer_.resize(kBlockSize + std::min(2 * end_, least));
    const std::size_t count = source_->read(std::span(buffer_).subspan(end_));
    if (count == 0) return;
    end_ += count;
    fetched_ += count;
  }
}

}  // namespace wayfield
