#include "wayfield/core/zeroed_memory.hpp"

#include <sys/mman.h>

#include <new>

namespace wayfield {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

}  // namespace

ZeroedMemory::ZeroedMemory(std::size_t bytes, bool dense) : mapping_(nullptr, {bytes + kHugePage}) {
  std::size_t room = mapping_.get_deleter().bytes;
  start_ = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED) throw std::bad_alloc();
  mapping_.reset(start_);
  std::align(kHugePage, bytes, start_, room);
  if (!dense) return;
  // Both are hints. The part that fills no huge page is mapped in one call, not in one fault a page.
  const std::size_t whole_pages = bytes / kHugePage * kHugePage;
  madvise(start_, whole_pages, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
  // So are a few huge pages: this core has them to hand, and another thread may wait milliseconds for fresh
  // ones.
  const std::size_t left_to_threads = bytes > 16 * kHugePage ? whole_pages : 0;
  madvise(as<char>() + left_to_threads, bytes - left_to_threads, MADV_POPULATE_WRITE);
#endif
}

void ZeroedMemory::Unmap::operator()(void* mapping) const { munmap(mapping, bytes); }

}  // namespace wayfield
