#include "wayfield/io/time_stamp.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

#include "wayfield/io/csv_rows.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;

/// Removes the characters of `set` that `text` starts with, and returns them.
std::string_view take_run(std::string_view& text, std::string_view set) {
  const std::string_view run = text.substr(0, text.find_first_not_of(set));
  text.remove_prefix(run.size());
  return run;
}

/// Negative if `text` starts with no digit.
int take_whole(std::string_view& text) {
  unsigned short number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? number : -1;
}

/// The start of that day.
std::optional<TimeStamp> stamp_of_date(std::string_view date) {
  const TimeStamp any_day{0, kDay};
  if (date.empty()) return any_day;
  std::array<int, 3> numbers{};
  for (int& number : numbers) {
    number = take_whole(date);
    take_run(date, "-/.,");
    if (number < 0) return std::nullopt;
  }
  if (!date.empty()) return std::nullopt;
  if (numbers[0] < 1000) return any_day;
  const auto day = std::chrono::year(numbers[0]) / numbers[1] / numbers[2];
  if (numbers[0] > 9999 || numbers[1] > 12 || numbers[2] > 31 || !day.ok()) return std::nullopt;
  return TimeStamp{kDay * static_cast<double>(std::chrono::sys_days(day).time_since_epoch().count())};
}

/// The seconds to add for what follows the time: a zone, AM or PM.
std::optional<double> shift_for(std::string_view ending, int hour) {
  const std::string word = lower_case(trimmed(ending));
  if (word.empty() || word == "z" || word == "utc" || word == "gmt") return 0;
  if (word == "am" || word == "pm") return kHour * (hour % 12 - hour + (word == "pm" ? 12 : 0));
  if (word[0] != '+' && word[0] != '-') return std::nullopt;
  std::string digits = word.substr(1);
  std::erase(digits, ':');
  std::string_view rest = digits;
  const int number = take_whole(rest);
  if (number < 0 || !rest.empty() || (digits.size() != 2 && digits.size() != 4)) return std::nullopt;
  const int minutes = digits.size() == 2 ? 60 * number : number / 100 * 60 + number % 100;
  return (word[0] == '+' ? -60 : 60) * minutes;
}

}  // namespace

std::optional<TimeStamp> to_time_stamp(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::size_t clock = text.find_last_of("T _", colon) + 1;
  const std::string_view date = trimmed(text.substr(0, std::max<std::size_t>(clock, 1) - 1));
  std::optional<TimeStamp> stamp = stamp_of_date(date);
  text.remove_prefix(clock);

  const int first = take_whole(text);
  if (!stamp || first < 0 || take_run(text, ":") != ":") return std::nullopt;
  const std::string_view middle = take_run(text, "0123456789.,");
  const std::optional<double> second = number_with_either_mark(middle);
  if (!second || *second >= 60) return std::nullopt;
  if (text.empty()) {
    // Excel saves a time with a fraction so. Without one, these may be hours and minutes.
    if (!date.empty() || middle.size() <= 2) return std::nullopt;
    return TimeStamp{60 * first + *second, kHour};
  }
  if (take_run(text, ":") != ":") return std::nullopt;
  const std::optional<double> third = number_with_either_mark(take_run(text, "0123456789.,"));
  const std::optional<double> shift = shift_for(text, first);
  if (!third || *third >= 61 || !shift) return std::nullopt;
  stamp->seconds += kHour * first + 60 * *second + *third + *shift;
  return stamp;
}

}  // namespace wayfield
