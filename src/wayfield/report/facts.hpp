#pragma once

#include <string>

namespace wayfield {

/// One row of a table on a page, such as {"Clearance", "0.8 m"}. Both parts are shown as plain text.
struct Fact {
  std::string name;
  std::string value;
};

}  // namespace wayfield
