#pragma once

#include <optional>
#include <string_view>

namespace wayfield {

/// A time as "2026-05-04T10:15:00.25Z", "4.5.2026 10:15:00,25", "10:15:00 PM" or "15:00.2".
struct TimeStamp {
  double seconds =
      0;  ///< Since 1970, if its date has the year first. Other dates are left out, as 4/5 has two readings.
  double period = 0;  ///< s, after which such a clock starts again; 0 if it never does.
};

std::optional<TimeStamp> to_time_stamp(std::string_view text);

}  // namespace wayfield
