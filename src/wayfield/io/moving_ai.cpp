#include "wayfield/io/moving_ai.hpp"

#include <fmt/core.h>

#include <array>

#include "wayfield/io/plain_number.hpp"
#include "wayfield/io/text_lines.hpp"

namespace wayfield {
namespace {

constexpr int kMaxMapMegabytes = 300;

Cell read_map_size(Lines& lines) {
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
  const auto [width, height] = read_map_size(lines);
  OccupancyGrid::require_size(width, height);
  std::vector<std::string_view> rows;
  for (int y = 0; y < height; ++y) {
    const std::string_view line = rows.emplace_back(lines.next());
    if (line.empty()) {
      throw InputError(fmt::format("the file is cut short: it has {} of {} rows", y, height));
    }
    if (std::ssize(line) != width) {
      throw InputError(fmt::format("the row has {} cells, but the width is {}", line.size(), width));
    }
  }
  if (!lines.next().empty()) throw InputError(fmt::format("there are more rows than the height, {}", height));
  OccupancyGrid grid(width, height);
  for (int y = 0; y < height; ++y) {
    std::ranges::transform(rows[y], grid.row(y).begin(), [](char terrain) {
      return terrain == '.' || terrain == 'G' || terrain == 'S' ? Occupancy::kFree : Occupancy::kOccupied;
    });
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

Voxel take_voxel(std::string_view& line) {
  const auto take = [&](std::string_view name) {
    int value = 0;
    return take_plain_number(line, value) ? value : parse_integer(name, take_word(line));
  };
  return {take("x"), take("y"), take("z")};
}

VoxelGrid read_voxel_map(Lines& lines) {
  std::string_view line = lines.next();
  if (lower_case(take_word(line)) != "voxel") {
    throw InputError("a Moving AI voxel map must begin with 'voxel' and its size in x, y and z");
  }
  const Voxel size = take_voxel(line);
  VoxelGrid grid(size);
  while (!(line = lines.next()).empty()) {
    const Voxel voxel = take_voxel(line);
    if (!line.empty()) throw InputError("a row must have only x, y and z");
    for (int axis = 0; axis < 3; ++axis) {
      if (voxel[axis] >= 0 && voxel[axis] < size[axis]) continue;
      throw InputError(
          fmt::format("{} is {}, but must be from 0 to {}", "xyz"[axis], voxel[axis], size[axis] - 1));
    }
    grid.set(voxel, Occupancy::kOccupied);
  }
  return grid;
}

Segment3 parse_voxel_query(std::string_view line) {
  const auto take_centre = [&] {
    const Voxel voxel = take_voxel(line);
    return Vec3(voxel.x, voxel.y, voxel.z) + on_all_axes(0.5);
  };
  return {take_centre(), take_centre()};
}

template <auto Parse>
auto read_scenario(Lines& lines) {
  std::vector<decltype(Parse(""))> queries;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    const std::string heading = queries.empty() ? lower_case(line) : "";
    if (heading.starts_with("version") || heading.ends_with(".3dmap")) continue;
    if (queries.size() == kMaxQueries)
      throw InputError(fmt::format("there may be at most {} rows", kMaxQueries));
    queries.push_back(Parse(line));
  }
  return queries;
}

}  // namespace

OccupancyGrid load_moving_ai_map(const std::filesystem::path& path) {
  return read_lines(path, kMaxMapMegabytes, read_map);
}

std::vector<Query> load_moving_ai_scenario(const std::filesystem::path& path) {
  return read_lines(path, kMaxQueryMegabytes, read_scenario<parse_query>);
}

VoxelGrid load_moving_ai_voxel_map(const std::filesystem::path& path) {
  return read_lines(path, kMaxMapMegabytes, read_voxel_map);
}

std::vector<Segment3> load_moving_ai_voxel_scenario(const std::filesystem::path& path) {
  return read_lines(path, kMaxQueryMegabytes, read_scenario<parse_voxel_query>);
}

}  // namespace wayfield
