#pragma once

#include <vector>

namespace wayfield {

/// Remembers a value for each of the latest squares of a grid. It allocates only once: small allocations
/// among GDAL's large blocks would keep the heap from reusing those, and it would grow without bound.
template <typename Value>
class SquareCache {
 public:
  /// The reference holds until the next call.
  template <typename Make>
  const Value& at(int column, int row, const Make& make) {
    // The odd stride keeps a column of squares out of each other's slots.
    Slot& slot = slots_[(static_cast<unsigned>(column) + 181 * static_cast<unsigned>(row)) % kSlots];
    if (!slot.filled || slot.column != column || slot.row != row) slot = {true, column, row, make()};
    return slot.value;
  }

 private:
  static constexpr unsigned kSlots = 16'384;

  struct Slot {
    bool filled = false;
    int column = 0;
    int row = 0;
    Value value{};
  };

  std::vector<Slot> slots_{kSlots};
};

}  // namespace wayfield
