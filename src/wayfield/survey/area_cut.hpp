#pragma once

#include <array>
#include <optional>

#include "wayfield/core/area.hpp"

namespace wayfield {

struct Cut {
  Vec2 through;
  double angle = 0;    ///< rad
  bool whole = false;  ///< Along the whole line, and not only its stretch in the area nearest to `through`.
};

/// The two sides of an `oriented` area, or nothing if the cut does not part it. It is far quicker than a
/// general intersection, as a layout tries thousands.
std::optional<std::array<Area, 2>> cut_in_two(const Area& area, const Cut& cut);

}  // namespace wayfield
