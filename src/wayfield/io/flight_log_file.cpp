#include "wayfield/io/flight_log_file.hpp"

#include <fmt/format.h>

#include <map>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/log_table.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kMostParts = 2000;

using Table = decltype(LogTable::values);

struct Range {
  explicit Range(const std::vector<double>& values) {
    for (const double value : values) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }
  [[nodiscard]] double span() const { return high - low; }
  [[nodiscard]] double largest() const { return std::max(-low, high); }

  double low = kInfinity;
  double high = -kInfinity;
};

/// Logs have a row every 3 ms to 3 s, and that span of a thousand tells each unit from the next.
std::string time_unit_of(const std::vector<double>& times) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) steps.push_back(times[i] - times[i - 1]);
  }
  if (steps.empty()) return "s";
  const auto median = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, median);
  double longest = Series<double>::kLongestGap;
  for (const char* unit : {"s", "ms", "us"}) {
    if (*median <= longest) return unit;
    longest *= 1000;
  }
  return "ns";
}

/// An x and y that hardly change, while the vehicle clearly flies, are a longitude and a latitude.
bool holds_degrees(const Table& table) {
  const Range x(table[kLogX]);
  const Range y(table[kLogY]);
  const bool flies = Range(table[kLogZ]).span() > 5 || Range(table[kLogVx]).largest() > 1;
  return flies && std::max(x.span(), y.span()) < 0.1 && x.largest() <= 180 && y.largest() <= 90;
}

bool holds_whole_numbers(const std::vector<double>& values) {
  return std::ranges::none_of(values, [](double value) { return value > std::floor(value); });
}

void assume(LogColumns& columns, std::initializer_list<Quantity> group, const std::string& unit) {
  for (const Quantity quantity : group) {
    if (columns[quantity] && columns[quantity]->unit.empty()) columns[quantity]->unit = unit;
  }
}

/// MAVLink's messages hold whole numbers: of cm/s to the north, east and down, and of mV and cA.
void assume_mavlink_units(LogColumns& columns, const Table& table, bool in_deg_e7, int z_up) {
  if (in_deg_e7 && columns[kLogVz] && columns[kLogVz]->unit.empty() && holds_whole_numbers(table[kLogVx])) {
    assume(columns, {kLogVx, kLogVy, kLogVz}, "cm/s");
    if (columns[kLogVz]->up == 0 && z_up == 0) columns[kLogVz]->up = -1;
  }
  if (Range(table[kLogVoltage]).high > 1000 && holds_whole_numbers(table[kLogVoltage])) {
    assume(columns, {kLogVoltage}, "mV");
    if (folded_name(columns[kLogCurrent]->heading).ends_with("currentbattery"))
      assume(columns, {kLogCurrent}, "cA");
  }
}

/// Gives a unit to each column whose heading states none, and turns all values into SI units.
void settle_units(FlightLogFile& file, Table& table, const LogOptions& options) {
  LogColumns& columns = file.columns;
  if (columns[kLogX] && columns[kLogX]->unit.empty() && holds_degrees(table)) {
    for (const auto& [from, to] : {std::pair{kLogX, kLogLongitude}, {kLogY, kLogLatitude}}) {
      std::swap(table[from], table[to]);
      std::swap(columns[from], columns[to]);
      columns[to]->quantity = to;
    }
  }
  if (columns[kLogLatitude] && columns[kLogZ]->up == 0 && options.z_up == 0) columns[kLogZ]->up = 1;
  const bool is_mavlink =
      std::max(Range(table[kLogLatitude]).largest(), Range(table[kLogLongitude]).largest()) > 360;
  assume(columns, {kLogTime}, time_unit_of(table[kLogTime]));
  assume(columns, {kLogLongitude, kLogLatitude}, is_mavlink ? "degE7" : "deg");
  assume(columns, {kLogX, kLogY, kLogZ}, is_mavlink && Range(table[kLogZ]).span() > 1000 ? "mm" : "m");
  assume_mavlink_units(columns, table, is_mavlink, options.z_up);
  assume(columns, {kLogVx, kLogVy, kLogVz}, "m/s");
  assume(columns, {kLogPower}, "W");
  assume(columns, {kLogVoltage}, "V");
  assume(columns, {kLogCurrent}, "A");
  assume(columns, {kLogPayload}, Range(table[kLogPayload]).high > 3 * options.vehicle_mass ? "g" : "kg");
  for (std::optional<LogColumn>& column : columns.columns) {
    if (!column) continue;
    if ((column->quantity == kLogZ || column->quantity == kLogVz) && column->up == 0)
      column->up = options.z_up;
    const double scale = column->up < 0 ? -column->scale() : column->scale();
    for (double& value : table[column->quantity]) value *= scale;
  }
}

/// One row of the table. A quantity that it lacks is NaN.
struct Row {
  const Table& table;
  std::size_t index;

  double operator[](Quantity quantity) const {
    return table[quantity].empty() ? NAN : table[quantity][index];
  }

  void add_to(LoggedFlight& flight) const {
    const Row& row = *this;
    const double time = row[kLogTime];
    LoggedMotion& motion = flight.motion;
    const Vec3 velocity{row[kLogVx], row[kLogVy], row[kLogVz]};
    const Vec3 position{row[motion.in_degrees ? kLogLongitude : kLogX],
                        row[motion.in_degrees ? kLogLatitude : kLogY], row[kLogZ]};
    const bool has_no_fix = motion.in_degrees && position.x == 0 && position.y == 0;
    // Some loggers count a discharge as negative.
    const double power =
        std::abs(table[kLogPower].empty() ? row[kLogVoltage] * row[kLogCurrent] : row[kLogPower]);
    if (std::isfinite(squared_norm(velocity))) motion.velocity.add(time, velocity);
    if (std::isfinite(squared_norm(position)) && !has_no_fix) motion.position.add(time, position);
    if (std::isfinite(squared(squared(power)))) flight.power.add(time, power);
    if (row[kLogPayload] >= 0) flight.payload.add(time, row[kLogPayload]);
  }
};

/// A new flight begins at a new number, or where the clock starts again.
void split_into_parts(FlightLogFile& file, const Table& table) {
  constexpr double kJitter = 1;     // s
  constexpr double kLatest = 1e11;  // s
  const LogColumns& columns = file.columns;
  const auto is_settled = [&](Quantity vertical) { return !columns[vertical] || columns[vertical]->up != 0; };
  const LoggedMotion no_motion{
      {}, {}, columns[kLogLatitude].has_value(), is_settled(kLogVz), is_settled(kLogZ)};
  const Range instances(table[kLogInstance]);
  if (instances.span() > 0) {
    file.warnings.push_back(
        fmt::format("only the rows whose {} is {} are read", columns[kLogInstance]->heading, instances.low));
  }
  std::map<std::optional<double>, std::size_t> latest_part;
  std::optional<double> number;
  for (Row row{table, 0}; row.index < table[kLogTime].size(); ++row.index) {
    if (row[kLogInstance] > instances.low) continue;
    if (!std::isnan(row[kLogFlight])) number = row[kLogFlight];
    const double time = row[kLogTime];
    at_place({file.path}, [&] { require_within("a time in seconds", time, -kLatest, kLatest); });
    const auto [latest, is_new] = latest_part.try_emplace(number);
    if (is_new || time < file.parts[latest->second].end - kJitter) {
      if (file.parts.size() == kMostParts) {
        throw FileError(
            {file.path},
            fmt::format("a log may hold at most {} flights, and time must rise in each", kMostParts));
      }
      latest->second = file.parts.size();
      file.parts.push_back({{"", no_motion, {}, {}}, number, time, time});
    }
    FlightPart& part = file.parts[latest->second];
    part.end = std::max(part.end, time);
    row.add_to(part.flight);
  }
}

}  // namespace

FlightLogFile read_flight_log(const std::filesystem::path& path, const LogOptions& options) {
  LogTable table = read_log_table(path, options.columns);
  FlightLogFile file{path, table.columns, {}, std::move(table.warnings)};
  if (file.columns.power_is_guessed)
    file.warnings.emplace_back("no column is called power, so the lone y is taken for it, in W");
  settle_units(file, table.values, options);
  split_into_parts(file, table.values);
  return file;
}

}  // namespace wayfield
