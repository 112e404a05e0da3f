#pragma once

#include <algorithm>
#include <vector>

namespace wayfield {

/// Up to `most` indices below `count`, evenly spread from the first to the last.
inline std::vector<std::size_t> even_indices(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices(std::min(count, most));
  for (std::size_t i = 1; i < indices.size(); ++i) indices[i] = i * (count - 1) / (indices.size() - 1);
  return indices;
}

/// The items at those indices.
template <typename Items>
auto even_sample(const Items& items, std::size_t most) {
  std::vector<typename Items::value_type> sample;
  for (const std::size_t index : even_indices(items.size(), most)) sample.push_back(items[index]);
  return sample;
}

}  // namespace wayfield
