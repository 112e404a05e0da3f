#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/refusal.hpp"
#include "support/temp_folder.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// Rows from the top: '.' is free, '?' unknown and '#' occupied.
using Drawing = std::vector<std::string>;

inline Drawing drawing_of(const OccupancyGrid& grid) {
  Drawing rows;
  for (int y = grid.height() - 1; y >= 0; --y) {
    rows.emplace_back();
    for (const Occupancy cell : grid.row(y)) rows.back() += ".?#K"[static_cast<int>(cell)];
  }
  return rows;
}

class FileTest : public testing::Test {
 protected:
  /// With the folder's own name left out of the message.
  template <typename Work>
  [[nodiscard]] std::string refusal(const Work& work) const {
    std::string message = refusal_of(work);
    const std::string prefix = folder / "";
    for (auto at = message.find(prefix); at != std::string::npos; at = message.find(prefix)) {
      message.erase(at, prefix.size());
    }
    return message;
  }

  TempFolder folder;
};

}  // namespace wayfield
