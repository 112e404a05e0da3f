#include "wayfield/io/moving_ai.hpp"

#include <fmt/core.h>

#include <array>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr int kMaxMapMegabytes = 300;

/// The lines of a text that are not blank.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// Empty at the end of the text.
  std::string_view next() {
    while (!rest_.empty()) {
      ++number_;
      if (const std::string_view line = trimmed(take_line(rest_)); !line.empty()) return line;
    }
    return {};
  }
  [[nodiscard]] int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

/// Gives an InputError of `read` the line that it had reached.
template <typename Read>
auto read_lines(const std::filesystem::path& path, int max_megabytes, const Read& read) {
  const std::string text = read_text(path, max_megabytes);
  Lines lines(text);
  try {
    return read(lines);
  } catch (const InputError& error) {
    throw FileError({path, lines.number()}, error.what());
  }
}

OccupancyGrid read_map_header(Lines& lines) {
  int width = 0;
  int height = 0;
  while (true) {
    std::string_view line = lines.next();
    if (line.empty()) throw InputError("the file is cut short: it ends before the line 'map'");
    const std::string key = lower_case(take_word(line));
    if (key == "map") return {width, height};
    if (key == "width") {
      width = parse_integer(key, trimmed(line));
    } else if (key == "height") {
      height = parse_integer(key, trimmed(line));
    } else if (key != "type") {
      throw InputError(
          fmt::format("a Moving AI header has type, height, width and map, but not {}", in_quotes(key)));
    }
  }
}

OccupancyGrid read_map(Lines& lines) {
  OccupancyGrid grid = read_map_header(lines);
  for (int y = 0; y < grid.height(); ++y) {
    const std::string_view line = lines.next();
    if (line.empty()) {
      throw InputError(fmt::format("the file is cut short: it has {} of {} rows", y, grid.height()));
    }
    if (std::ssize(line) != grid.width()) {
      throw InputError(fmt::format("the row has {} cells, but the width is {}", line.size(), grid.width()));
    }
    std::ranges::transform(line, grid.row(y).begin(), [](char terrain) {
      return terrain == '.' || terrain == 'G' || terrain == 'S' ? Occupancy::kFree : Occupancy::kOccupied;
    });
  }
  if (!lines.next().empty()) {
    throw InputError(fmt::format("there are more rows than the height, {}", grid.height()));
  }
  return grid;
}

/// Reads from the right, as the map's name may hold spaces.
Query parse_query(std::string_view line) {
  std::array<std::string_view, 7> fields;
  std::generate(fields.rbegin(), fields.rend(), [&] { return take_last_word(line); });
  const auto [width, height, start_x, start_y, goal_x, goal_y, length] = fields;
  if (take_last_word(line).empty() || line.empty() || !to_number(width) || !to_number(height)) {
    throw InputError("a row must have bucket, map, width, height, start x and y, goal x and y, and length");
  }
  const Vec2 start = centre_of({parse_integer("start x", start_x), parse_integer("start y", start_y)});
  const Vec2 goal = centre_of({parse_integer("goal x", goal_x), parse_integer("goal y", goal_y)});
  return {{start.x, start.y}, {goal.x, goal.y}, parse_finite("the length", length)};
}

std::vector<Query> read_scenario(Lines& lines) {
  std::vector<Query> queries;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    if (queries.empty() && lower_case(line.substr(0, 7)) == "version") continue;
    if (queries.size() == kMaxQueries)
      throw InputError(fmt::format("there may be at most {} rows", kMaxQueries));
    queries.push_back(parse_query(line));
  }
  return queries;
}

}  // namespace

OccupancyGrid load_moving_ai_map(const std::filesystem::path& path) {
  return read_lines(path, kMaxMapMegabytes, read_map);
}

std::vector<Query> load_moving_ai_scenario(const std::filesystem::path& path) {
  return read_lines(path, kMaxQueryMegabytes, read_scenario);
}

}  // namespace wayfield
