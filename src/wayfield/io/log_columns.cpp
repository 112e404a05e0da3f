#include "wayfield/io/log_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "wayfield/core/error.hpp"
#include "wayfield/io/csv_header.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

struct Unit {
  std::string_view name;
  double scale = 1;
};

/// Names are folded, and the most telling come first. A + or - after one says that it points up or down.
struct Meaning {
  std::string_view key;
  std::vector<std::string> names;
  std::vector<Unit> units{};
};

std::vector<std::string> along(const std::vector<std::string>& stems, const std::vector<std::string>& axes,
                               const std::vector<std::string>& others) {
  std::vector<std::string> names;
  for (const std::string& stem : stems) {
    for (const std::string& axis : axes) names.push_back(stem + axis);
  }
  names.insert(names.end(), others.begin(), others.end());
  return names;
}

const Meaning& meaning_of(Quantity quantity) {
  static const std::vector<Meaning> meanings = [] {
    const std::vector<std::string> speed{"velocity",       "vel",  "v", "twistlinear", "linear",
                                         "linearvelocity", "speed"};
    const std::vector<std::string> place{"position", "pos", "p", "local"};
    const std::vector<std::string> x{"x", "e", "east"};
    const std::vector<std::string> y{"y", "n", "north"};
    const std::vector<std::string> z{"z", "u+", "up+", "d-", "down-"};
    const std::vector<Unit> speeds{{"m/s"},           {"mps"},          {"cm/s", 0.01},  {"mm/s", 1e-3},
                                   {"km/h", 1 / 3.6}, {"mph", 0.44704}, {"ft/s", 0.3048}};
    const std::vector<Unit> lengths{{"m"},        {"meters"},     {"metres"},      {"cm", 0.01},
                                    {"mm", 1e-3}, {"ft", 0.3048}, {"feet", 0.3048}};
    const std::vector<Unit> angles{{"deg"}, {"degrees"}, {"degE7", 1e-7}};
    return std::vector<Meaning>{
        {"time",
         {"time", "timestamp", "t", "timeboot", "elapsed", "elapsedtime", "flighttime", "flytime", "seconds",
          "datetime", "datetimeutc", "timeutc", "timestamputc", "utc"},
         {{"s"},
          {"sec"},
          {"seconds"},
          {"ms", 1e-3},
          {"millisecond", 1e-3},
          {"milliseconds", 1e-3},
          {"us", 1e-6},
          {"usec", 1e-6},
          {"ns", 1e-9}}},
        {"vx", along(speed, x, {"xspeed", "xvelocity"}), speeds},
        {"vy", along(speed, y, {"yspeed", "yvelocity"}), speeds},
        {"vz", along(speed, z, {"zspeed", "zvelocity", "climbrate+"}), speeds},
        {"x", along(place, x, {"x", "east"}), lengths},
        {"y", along(place, y, {"y", "north"}), lengths},
        {"z",
         along(place, z,
               {"z", "up+", "down-", "alt+", "altitude+", "altitudemsl+", "height+", "relativealt+",
                "heightabovetakeoff+", "altituderelative+", "altitudeamsl+"}),
         lengths},
        {"lon", {"longitude", "lon", "lng", "long"}, angles},
        {"lat", {"latitude", "lat"}, angles},
        {"power", {"power", "batterypower", "watts"}, {{"W"}, {"watts"}, {"mW", 1e-3}, {"kW", 1e3}}},
        {"voltage",
         {"voltage", "batteryvoltage", "voltagebattery", "volt", "volts", "extvbat", "vbat"},
         {{"V"}, {"volts"}, {"mV", 1e-3}}},
        {"current",
         {"current", "batterycurrent", "currentbattery", "curr", "amps", "extcurr", "ibat"},
         {{"A"}, {"amps"}, {"cA", 0.01}, {"mA", 1e-3}}},
        {"payload", {"payload", "payloadmass"}, {{"kg"}, {"g", 1e-3}, {"grams", 1e-3}, {"lb", 0.45359237}}},
        {"flight", {"flight", "flightid", "flightnumber", "flightno"}},
        {"instance", {"instance", "inst"}}};
  }();
  return meanings[quantity];
}

/// Those of other alphabets, which folding drops.
std::string foreign_letters_of(std::string_view heading) {
  constexpr unsigned char kFirstLeadOfLetters = 0xC3;
  if (std::ranges::none_of(heading, [](unsigned char byte) { return byte >= kFirstLeadOfLetters; }))
    return "";
  std::string letters(heading);
  std::erase_if(letters, [](unsigned char byte) { return byte < 0x80; });
  return letters;
}

/// So that the x of a gyroscope or of a setpoint is not taken for a position.
bool is_state_topic(std::string_view prefix) {
  std::string topic = folded_name(prefix);
  std::erase_if(topic, [](char letter) { return letter <= '9'; });
  return std::ranges::any_of(
      std::array{"xkf", "nkf", "pos", "gps", "bat", "battery", "batterystatus", "position", "positionned",
                 "stateestimate", "pm", "osd", "globalpositionint", "sysstatus"},
      [&](const char* known) { return topic.ends_with(known); });
}

/// The folded heading, and what is left of it without the topics before it, as in "BAT[0].Volt".
std::vector<std::string> readings_of(std::string_view heading) {
  std::vector<std::string> readings{folded_heading(heading)};
  // In "Δx" or "速度x", the rest says what the x is.
  if (readings[0].size() == 1 && !foreign_letters_of(heading).empty()) return {};
  const std::size_t last = heading.find_last_of("./", heading.find_first_of("( "));
  if (last == std::string_view::npos || last == 0) return readings;
  if (is_state_topic(heading.substr(0, last))) readings.push_back(folded_heading(heading.substr(last)));
  if (const std::size_t before = heading.find_last_of("./", last - 1); before != std::string_view::npos) {
    readings.push_back(folded_heading(heading.substr(before)));
  }
  return readings;
}

/// Each reading, with the first heading that has it.
using Readings = std::map<std::string, std::string_view>;

std::optional<LogColumn> usual_column(Quantity quantity, const Readings& readings) {
  const Meaning& meaning = meaning_of(quantity);
  for (const std::string& marked : meaning.names) {
    const int up = static_cast<int>(marked.back() == '+') - static_cast<int>(marked.back() == '-');
    const std::string name = folded_name(marked);
    // Where both are there, the heading without a unit may be of text, as "1m 5.2s".
    for (std::size_t i = 0; i <= meaning.units.size(); ++i) {
      const std::string_view unit = i < meaning.units.size() ? meaning.units[i].name : "";
      if (const auto found = readings.find(name + folded_name(unit)); found != readings.end()) {
        return LogColumn{quantity, std::string(found->second), std::string(unit), up};
      }
    }
  }
  return std::nullopt;
}

const Unit* unit_called(Quantity quantity, std::string_view typed) {
  const std::vector<Unit>& units = meaning_of(quantity).units;
  const auto unit =
      std::ranges::find(units, folded_heading(typed), [](const Unit& u) { return folded_name(u.name); });
  return unit == units.end() ? nullptr : &*unit;
}

/// With the unit and direction that its heading states, unless the user gave the unit.
LogColumn named_column(const LogColumn& named, std::string_view heading) {
  LogColumn column = usual_column(named.quantity, {{folded_heading(heading), heading}})
                         .value_or(LogColumn{named.quantity, std::string(heading)});
  const std::size_t last_word = heading.find_last_of("([_");
  const Unit* stated =
      last_word == std::string_view::npos ? nullptr : unit_called(named.quantity, heading.substr(last_word));
  if (stated != nullptr) column.unit = stated->name;
  if (!named.unit.empty()) column.unit = named.unit;
  return column;
}

void keep_useful(LogColumns& found, const std::vector<LogColumn>& named) {
  const auto has_all = [&](std::initializer_list<Quantity> group) {
    return std::ranges::all_of(group, [&](Quantity quantity) { return found[quantity].has_value(); });
  };
  const auto is_named = [&](std::initializer_list<Quantity> group) {
    return std::ranges::find_first_of(named, group, {}, &LogColumn::quantity) != named.end();
  };
  const auto keep_if = [&](bool is_useful, std::initializer_list<Quantity> group) {
    if (is_useful && has_all(group)) return;
    for (const Quantity quantity : group) found[quantity].reset();
  };
  keep_if(has_all({kLogZ}) &&
              !(has_all({kLogLongitude, kLogLatitude}) && is_named({kLogLongitude, kLogLatitude})),
          {kLogX, kLogY});
  keep_if(has_all({kLogZ}) && !has_all({kLogX}), {kLogLongitude, kLogLatitude});
  keep_if(has_all({kLogX}) || has_all({kLogLongitude}), {kLogZ});
  keep_if(is_named({kLogVx, kLogVy, kLogVz}) || !is_named({kLogX, kLogY, kLogZ, kLogLongitude, kLogLatitude}),
          {kLogVx, kLogVy, kLogVz});
  keep_if(!has_all({kLogPower}) || is_named({kLogVoltage, kLogCurrent}), {kLogVoltage, kLogCurrent});
  keep_if(!has_all({kLogCurrent}), {kLogPower});
}

void apply_logger_conventions(LogColumns& found, const Readings& readings) {
  const auto mentions = [&](std::string_view word) {
    return std::ranges::any_of(
        readings, [&](const auto& reading) { return reading.first.find(word) != std::string::npos; });
  };
  // PX4's local position calls its axes x, y and z, but they point north, east and down.
  for (const Quantity vertical : {kLogZ, kLogVz}) {
    if (found[vertical] && found[vertical]->up == 0 && mentions("zderiv")) found[vertical]->up = -1;
  }
  // A Crazyflie can log every millisecond, which would pass for every second.
  std::optional<LogColumn>& time = found[kLogTime];
  if (time && time->unit.empty() && folded_name(time->heading) == "timestamp" && mentions("stateestimate"))
    time->unit = "ms";
}

}  // namespace

std::string_view name_of(Quantity quantity) { return meaning_of(quantity).key; }

double LogColumn::scale() const { return unit.empty() ? 1 : unit_called(quantity, unit)->scale; }

bool LogColumn::is_called(std::string_view other) const {
  return folded_heading(heading) == folded_heading(other) &&
         foreign_letters_of(heading) == foreign_letters_of(other);
}

LogColumn parse_log_column(std::string_view flag, std::string_view text) {
  std::vector<std::string_view> choices(kLogQuantities);
  for (int i = 0; i < kLogQuantities; ++i) choices[i] = name_of(static_cast<Quantity>(i));
  const std::size_t equals = text.find('=');
  const auto key = std::ranges::find(choices, folded_name(text.substr(0, equals)));
  if (key == choices.end() || equals == std::string_view::npos) {
    throw InputError(fmt::format("{} is {}, but must be QUANTITY=HEADING[:UNIT], for one of {}", flag,
                                 in_quotes(text), fmt::join(choices, ", ")));
  }
  const std::string_view rest = text.substr(equals + 1);
  const std::size_t colon = rest.rfind(':');
  LogColumn column{static_cast<Quantity>(key - choices.begin()), std::string(trimmed(rest.substr(0, colon)))};
  if (colon == std::string_view::npos || colon + 1 == rest.size()) return column;
  if (const Unit* unit = unit_called(column.quantity, rest.substr(colon + 1))) {
    column.unit = unit->name;
    return column;
  }
  choices.clear();
  for (const Unit& unit : meaning_of(column.quantity).units) choices.push_back(unit.name);
  if (choices.empty()) choices.emplace_back("left out");
  throw InputError(
      fmt::format("{} is {}, but the unit must be {}", flag, in_quotes(text), fmt::join(choices, " or ")));
}

LogColumns find_log_columns(const std::vector<std::string_view>& headings,
                            const std::vector<LogColumn>& named) {
  LogColumns found;
  Readings readings;
  for (const std::string_view heading : headings) {
    const auto choice =
        std::ranges::find_if(named, [&](const LogColumn& column) { return column.is_called(heading); });
    if (choice != named.end()) {
      found[choice->quantity] = named_column(*choice, heading);
      continue;
    }
    for (std::string& reading : readings_of(heading)) readings.emplace(std::move(reading), heading);
  }
  for (int i = 0; i < kLogQuantities; ++i) {
    if (!found[i]) found[i] = usual_column(static_cast<Quantity>(i), readings);
  }
  keep_useful(found, named);
  // A y with no x beside it is no coordinate, but what a table for regression calls its measured quantity.
  if (!found.has_power() && readings.contains("y") && !readings.contains("x") &&
      !(found[kLogY] && found[kLogY]->heading == readings["y"])) {
    found[kLogPower] = LogColumn{kLogPower, std::string(readings["y"])};
    found.power_is_guessed = true;
  }
  apply_logger_conventions(found, readings);
  return found;
}

}  // namespace wayfield
