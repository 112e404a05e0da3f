#pragma once

#include <cstddef>
#include <memory>

namespace wayfield {

/// Zeroed, page-aligned memory that takes no time and no room until a page of it is written.
class ZeroedMemory {
 public:
  /// Set `dense` if most of it will be written. Huge pages then make the first writes several times faster.
  ZeroedMemory(std::size_t bytes, bool dense);

  template <typename T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* mapping) const;
  };

  std::unique_ptr<void, Unmap> mapping_;
  void* start_;
};

}  // namespace wayfield
