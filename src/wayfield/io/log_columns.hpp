#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wayfield {

/// What a column of a flight log can hold. Each three axes stand together.
enum Quantity : int {
  kLogTime,
  kLogVx,
  kLogVy,
  kLogVz,
  kLogX,
  kLogY,
  kLogZ,
  kLogLongitude,
  kLogLatitude,
  kLogPower,
  kLogVoltage,
  kLogCurrent,
  kLogPayload,
  kLogFlight,
  kLogInstance,  ///< Which battery or filter a row is from.
  kLogQuantities,
};

/// Such as "vx".
std::string_view name_of(Quantity quantity);

struct LogColumn {
  Quantity quantity = kLogTime;
  std::string heading{};
  std::string unit{};  ///< Empty while it is unknown.
  int up = 0;          ///< 1 if the heading says that it points up, and -1 if down.

  /// What turns its values into SI units or degrees.
  [[nodiscard]] double scale() const;
  /// Whatever the case and punctuation.
  [[nodiscard]] bool is_called(std::string_view other) const;
};

/// Reads "QUANTITY=HEADING" or "QUANTITY=HEADING:UNIT". Throws an InputError that names `flag` and the
/// choices.
LogColumn parse_log_column(std::string_view flag, std::string_view text);

/// The columns to read from one file.
struct LogColumns {
  std::array<std::optional<LogColumn>, kLogQuantities> columns{};
  bool power_is_guessed = false;

  std::optional<LogColumn>& operator[](int quantity) { return columns[quantity]; }
  const std::optional<LogColumn>& operator[](int quantity) const { return columns[quantity]; }
  [[nodiscard]] bool has_motion() const { return columns[kLogZ] || columns[kLogVz]; }
  [[nodiscard]] bool has_power() const { return columns[kLogPower] || columns[kLogCurrent]; }
};

/// Takes those of `named` that the header has, and finds the rest by their usual names. It leaves out a
/// column that is of no use without another, such as a voltage with no current.
LogColumns find_log_columns(const std::vector<std::string_view>& headings,
                            const std::vector<LogColumn>& named);

/// What a log needs, and how to name it, for a message.
inline constexpr std::string_view kMotionAdvice =
    "velocity (vx, vy, vz) or position (x, y, z, or lat, lon, alt)";
inline constexpr std::string_view kPowerAdvice = "power, or voltage and current";

}  // namespace wayfield
