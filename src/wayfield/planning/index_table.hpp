#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace wayfield {

/// Maps keys to the indices of a search's nodes. It grows with the search, not with the map, and allocates
/// nothing per node, which std::unordered_map does.
class IndexTable {
 public:
  /// -1 if the key is unknown.
  [[nodiscard]] int find(std::uint64_t key) const { return slots_[slot_of(key)].index; }

  /// A new key's index reads -1, and the caller must set it before the next call.
  int& operator[](std::uint64_t key) {
    if (2 * used_ >= slots_.size()) grow();
    Slot& slot = slots_[slot_of(key)];
    if (slot.index < 0) ++used_;
    slot.key = key;
    return slot.index;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    int index = -1;
  };

  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (key * kGoldenRatio) >> std::countl_zero(mask);
    while (slots_[slot].index >= 0 && slots_[slot].key != key) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.index >= 0) slots_[slot_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(128);
  std::size_t used_ = 0;
};

}  // namespace wayfield
