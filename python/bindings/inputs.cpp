#include <cstring>

#include "bindings/bindings.hpp"
#include "bindings/scenario_bytes.hpp"
#include "wayfield/core/sweep.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/query_file.hpp"
#include "wayfield/io/ros_map_writer.hpp"
#include "wayfield/io/voxel_map_file.hpp"
#include "wayfield/report/map_picture.hpp"

namespace wayfield::python {
namespace {

using Cells = ArrayOf<std::int8_t>;

// The values are those of a ROS OccupancyGrid. In a mask, as in numpy, any byte but 0 is true.
Occupancy occupancy_of(std::int8_t cell, bool is_mask) {
  if (cell == 0) return Occupancy::kFree;
  return cell < 0 && !is_mask ? Occupancy::kUnknown : Occupancy::kOccupied;
}

bool is_doubtful(std::int8_t cell) { return cell != 0 && cell != 100 && cell != -1; }

std::int8_t cell_of(Occupancy occupancy) {
  if (occupancy == Occupancy::kFree) return 0;
  return occupancy == Occupancy::kUnknown ? -1 : 100;
}

/// The first place in a row, after `start`, that holds another value.
int end_of_run(const std::int8_t* row, int start, int width) {
  using Word = std::uint64_t;
  constexpr int kBytes = sizeof(Word);
  const Word alike = static_cast<std::uint8_t>(row[start]) * (~Word{0} / 255);
  int end = start + 1;
  for (Word word = 0; end + kBytes <= width; end += kBytes) {
    std::memcpy(&word, row + end, kBytes);
    if (word != alike) break;
  }
  while (end < width && row[end] == row[start]) ++end;
  return end;
}

// These two check the cells as they read them, and give nothing if one is doubtful.

std::optional<Input> grid_of(const Cells& cells, bool is_mask, double resolution, py::handle origin) {
  if (cells.ndim() != 2) refuse_shape("cells", cells, "(rows, columns)");
  OccupancyGrid::require_size(cells.shape(1), cells.shape(0));
  const auto [x, y, heading] = few_of("origin", origin, 2, 3, "(x, y) or (x, y, heading)").at;
  const GridFrame frame(resolution, {{x, y}, heading});
  const py::gil_scoped_release release;
  OccupancyGrid map(static_cast<int>(cells.shape(1)), static_cast<int>(cells.shape(0)), frame);
  for (int line = 0; line < map.height(); ++line) {
    const std::span row(cells.data(line, 0), map.width());
    std::uint8_t doubts = 0;  // With no early exit, the loop vectorises.
    for (const std::int8_t cell : row) doubts |= static_cast<std::uint8_t>(is_doubtful(cell));
    if (doubts != 0 && !is_mask) return std::nullopt;
    std::ranges::transform(row, map.row(line).begin(),
                           [=](std::int8_t cell) { return occupancy_of(cell, is_mask); });
  }
  return Input::of(std::move(map));
}

std::optional<Input> voxels_of(const Cells& cells, bool is_mask, double resolution, py::handle origin) {
  if (cells.ndim() != 3) refuse_shape("cells", cells, "(layers, rows, columns)");
  const auto side = [&](int axis) { return static_cast<double>(cells.shape(axis)); };
  VoxelGrid::require_size(side(2), side(1), side(0));
  const auto [x, y, z] = few_of("origin", origin, 3, 3, "(x, y, z)").at;
  const Voxel size{static_cast<int>(side(2)), static_cast<int>(side(1)), static_cast<int>(side(0))};
  const std::int8_t* row = cells.data();
  const py::gil_scoped_release release;
  VoxelGrid map(size, resolution, {x, y, z});
  for (int layer = 0; layer < size.z; ++layer) {
    for (int line = 0; line < size.y; ++line, row += size.x) {
      for (int start = 0, end = 0; start < size.x; start = end) {
        end = end_of_run(row, start, size.x);
        if (row[start] == 0) continue;
        if (!is_mask && is_doubtful(row[start])) return std::nullopt;
        map.fill({{start, line, layer}, {end, line + 1, layer + 1}}, occupancy_of(row[start], is_mask));
      }
    }
  }
  return Input::of(std::move(map));
}

Cells cells_of_grid(const OccupancyGrid& map) {
  Cells cells({map.height(), map.width()});
  std::int8_t* next = cells.mutable_data();
  without_gil([&] {
    for (int y = 0; y < map.height(); ++y) next = std::ranges::transform(map.row(y), next, cell_of).out;
  });
  return cells;
}

Cells cells_of_voxels(const VoxelGrid& map) {
  const Voxel size = map.size();
  // Pages that stay free are never written, and take no memory.
  Cells cells(py::module_::import("numpy").attr("zeros")(py::make_tuple(size.z, size.y, size.x), "int8"));
  without_gil([&, first = cells.mutable_data()] {
    for (const Occupancy occupancy : {Occupancy::kUnknown, Occupancy::kOccupied}) {
      for (const auto& [low, high] : map.boxes_of(occupancy)) {
        for (std::int64_t z = low.z; z < high.z; ++z) {
          for (int y = low.y; y < high.y; ++y)
            std::fill_n(first + (z * size.y + y) * size.x + low.x, high.x - low.x, cell_of(occupancy));
        }
      }
    }
  });
  return cells;
}

/// The resolution and the origin.
py::tuple frame_of(const Input& map) {
  if (map.is<OccupancyGrid>()) {
    const GridFrame frame = map.as<OccupancyGrid>()->frame();
    return py::make_tuple(frame.resolution(), tuple_of(frame.origin()));
  }
  const Vec3 low = map.as<VoxelGrid>()->bounds().low;
  return py::make_tuple(map.as<VoxelGrid>()->resolution(), py::make_tuple(low.x, low.y, low.z));
}

Input queries_of(py::handle value) {
  constexpr std::string_view kForm =
      "rows of (start_x, start_y, goal_x, goal_y), with _z after each _y in 3D";
  const int width = numbers_of("queries", value, 2, kForm).shape(1) == 6 ? 6 : 4;
  const Array table = table_of("queries", value, width, kForm);
  require_within("the number of queries", static_cast<double>(table.shape(0)), 1, kMaxQueries);
  std::vector<Query> ground;
  std::vector<Segment3> air;
  for (py::ssize_t i = 0; i < table.shape(0); ++i) {
    const double* row = table.data(i, 0);
    if (width == 4) ground.push_back({{row[0], row[1]}, {row[2], row[3]}});
    if (width == 6) air.push_back({{row[0], row[1], row[2]}, {row[3], row[4], row[5]}});
  }
  return width == 4 ? Input::of(std::move(ground)) : Input::of(std::move(air));
}

Input sweeps_of(py::handle times_in, py::handle ranges_in, double first_angle, double angle_step,
                double max_range, py::handle odometry_in, py::handle mount) {
  const Array times = numbers_of("times", times_in, 1, "one for each scan");
  const auto ranges = numbers_of<float>("ranges", ranges_in, 2, "a row for each time");
  if (ranges.shape(0) != times.size() || ranges.size() == 0)
    refuse_shape("ranges", ranges, "a row for each time");
  std::optional<Array> odometry;
  if (!odometry_in.is_none()) odometry = table_of("odometry", odometry_in, 3, "rows of (x, y, heading)");
  if (odometry && odometry->shape(0) != times.size())
    refuse_shape("odometry", *odometry, "a row for each time");
  require_positive("max_range", max_range);
  const LidarSetup lidar{.robot_from_laser = pose_of("mount", mount), .max_range = max_range};
  if (!is_finite(lidar.robot_from_laser)) throw InputError("mount must be finite");
  return without_gil([&] {
    std::vector<Sweep> sweeps;
    for (py::ssize_t i = 0; i < times.size(); ++i) {
      const std::span row(ranges.data(i, 0), ranges.shape(1));
      sweeps.push_back(sweep_of(checked_scan(times.at(i), first_angle, angle_step, row), lidar));
      if (odometry) sweeps.back().odometry = {{odometry->at(i, 0), odometry->at(i, 1)}, odometry->at(i, 2)};
    }
    return Input::of(std::move(sweeps));
  });
}

void bind_maps(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> no_gil;
  module.def("grid_of", grid_of).def("voxels_of", voxels_of).def("frame_of", frame_of);
  module.def("cells_of", [](const Input& map) {
    return map.is<VoxelGrid>() ? cells_of_voxels(*map.as<VoxelGrid>())
                               : cells_of_grid(*map.as<OccupancyGrid>());
  });
  module.def(
      "load_grid", [](const std::string& path) { return Input::of(load_map(path)); }, no_gil);
  module.def(
      "load_voxels",
      [](const std::string& path, std::optional<double> resolution) {
        return Input::of(load_voxel_map(path, resolution));
      },
      no_gil);
  module.def(
      "save_grid",
      [](const Input& map, const std::string& path) { save_map(*map.as<OccupancyGrid>(), path); }, no_gil);
  module.def("grid_picture", [](const Input& map) {
    return py::bytes(without_gil([&] { return MapPicture(*map.as<OccupancyGrid>(), {}).png(); }));
  });
}

void bind_scenarios(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> no_gil;
  module.def(
      "load_scenario",
      [](const std::string& path) {
        return is_flight_scenario(path) ? Input::of(load_flight_scenario(path))
                                        : Input::of(load_scenario(path));
      },
      no_gil);
  module.def("scenario_bytes", [](const Input& file) {
    return py::bytes(without_gil([&] {
      return file.is<ScenarioFile>() ? bytes_of(*file.as<ScenarioFile>())
                                     : bytes_of(*file.as<FlightScenarioFile>());
    }));
  });
  module.def(
      "scenario_from",
      [](const std::string& bytes) {
        return std::visit([](auto file) { return Input::of(std::move(file)); }, scenario_from(bytes));
      },
      no_gil);
}

}  // namespace

Scan checked_scan(double time, double first_angle, double angle_step, std::span<const float> ranges) {
  require_finite("the scan's time", time);
  require_within("first_angle, in radians,", first_angle, -7, 7);
  require_within("the number of ranges", static_cast<double>(ranges.size()), 1, Sweep::kMaxBeams);
  require_within("the angle from the first beam to the last, in radians,",
                 angle_step * static_cast<double>(ranges.size() - 1), -7, 7);
  if (std::ranges::count_if(ranges, [](float range) { return range < 0; }) > 0) {
    throw InputError(
        "a range is negative; give the lidar's least range for something too near to measure, infinity for a "
        "beam that met nothing, and NaN for no measurement");
  }
  return {time, first_angle, angle_step, {ranges.begin(), ranges.end()}};
}

void bind_inputs(py::module_& module) {
  const py::class_<Input> input(module, "Input");
  bind_maps(module);
  bind_scenarios(module);
  module.def("queries_of", queries_of).def("sweeps_of", sweeps_of);
}

}  // namespace wayfield::python
