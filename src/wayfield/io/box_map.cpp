#include "wayfield/io/box_map.hpp"

#include <fmt/core.h>

#include "wayfield/io/yaml_file.hpp"
#include "wayfield/maps/voxel_side.hpp"

namespace wayfield {
namespace {

YamlReader point_into(Vec3& point) {
  return [&point](const YamlValue& value) {
    const std::vector<double> numbers = value.numbers({"x", "y", "z"});
    point = {numbers[0], numbers[1], numbers[2]};
  };
}

/// Any two opposite corners will do.
Box3 read_box(const YamlValue& value) {
  Vec3 from;
  Vec3 to;
  value.read_fields({{"from", point_into(from), Presence::kRequired},
                     {"to", point_into(to), Presence::kRequired},
                     {"name", [](const YamlValue&) {}}});
  return {lowest(from, to), highest(from, to)};
}

/// The bounds are rounded inward, as all beyond them is blocked.
VoxelGrid empty_grid(const Box3& bounds, std::optional<double> resolution) {
  constexpr double kMostVoxels = 2e7;
  constexpr double kRounding = 1e-6;
  const Vec3 extent = bounds.high - bounds.low;
  for (int axis = 0; axis < 3; ++axis) {
    require_within(fmt::format("the size of the bounds in {}", "xyz"[axis]), extent[axis], 1e-3, 1e7);
  }
  const double side = resolution.value_or(finest_round_side(extent, kMostVoxels));
  const auto count = [&](int axis) { return std::floor(extent[axis] / side + kRounding); };
  VoxelGrid::require_size(count(0), count(1), count(2));
  return VoxelGrid({static_cast<int>(count(0)), static_cast<int>(count(1)), static_cast<int>(count(2))}, side,
                   bounds.low);
}

/// Filling takes time for each row of voxels, however often it has been filled before.
void require_few_rows(const VoxelGrid& grid, const std::vector<Box3>& boxes) {
  constexpr double kMostRows = 2e8;
  double rows = 0;
  for (const Box3& box : boxes) {
    const VoxelRange range = grid.voxels_in(box);
    rows += 1.0 * std::max(range.high.y - range.low.y, 0) * std::max(range.high.z - range.low.z, 0);
  }
  if (rows <= kMostRows) return;
  throw InputError(
      fmt::format("the boxes hold {:.0f} rows of voxels, but may hold {:.0f} at most: join those that "
                  "overlap, or give a coarser resolution",
                  rows, kMostRows));
}

}  // namespace

bool is_box_map(const std::filesystem::path& path) {
  const std::set<std::string_view> keys = keys_found_in(path, {"bounds", "boxes", "image"});
  return !keys.empty() && !keys.contains("image");
}

VoxelGrid load_box_map(const std::filesystem::path& path, std::optional<double> resolution) {
  Box3 bounds;
  std::vector<Box3> boxes;
  const auto read_resolution = [&](const YamlValue& value) {
    require_positive(value.name(), value.number());
    if (!resolution) resolution = value.number();
  };
  const auto read_boxes = [&](const YamlValue& value) {
    for (const YamlValue& item : value.items()) boxes.push_back(read_box(item));
  };
  YamlValue::load(path).read_fields(
      {{"bounds", [&](const YamlValue& value) { bounds = read_box(value); }, Presence::kRequired},
       {"resolution", read_resolution},
       {"boxes", read_boxes}});
  VoxelGrid grid = at_place({path}, [&] { return empty_grid(bounds, resolution); });
  at_place({path}, [&] { require_few_rows(grid, boxes); });
  for (const Box3& box : boxes) grid.fill(grid.voxels_in(box), Occupancy::kOccupied);
  return grid;
}

}  // namespace wayfield
