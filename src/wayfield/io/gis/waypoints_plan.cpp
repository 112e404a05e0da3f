#include <fmt/format.h>

#include <utility>

#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/number_rows.hpp"
#include "wayfield/io/gis/station_plan.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

struct Row {
  int sequence = 0;
  int frame = 0;
  int command = 0;
  std::array<double, 7> params{};

  [[nodiscard]] bool is(MissionCommand other) const { return command == static_cast<int>(other); }
  [[nodiscard]] Vec2 degrees() const { return degrees_of({params[4], params[5]}); }
};

Row row_of(const std::vector<std::string_view>& fields) {
  constexpr std::size_t kFields = 12;
  if (fields.size() != kFields) {
    throw InputError(fmt::format("the line has {} fields, but must have {}", fields.size(), kFields));
  }
  Row row{parse_integer("the item's number", fields[0]), parse_integer("the frame", fields[2]),
          parse_integer("the command", fields[3])};
  for (std::size_t i = 0; i < row.params.size(); ++i) {
    const std::string_view field = fields[4 + i];
    const std::optional<double> number = to_number(field);
    row.params[i] = number && std::isnan(*number) ? *number : parse_finite("a parameter", field);
  }
  return row;
}

/// Each corner of a fence is a row, which says how many there are.
class FenceCorners {
 public:
  void add(const Row& row, StationPlan& plan) {
    if (corners_.empty()) first_ = row;
    if (row.command != first_.command || row.params[0] != first_.params[0]) require_none();
    corners_.push_back(row.degrees());
    ShapeList::require_corner_count(corners_.size());
    if (static_cast<double>(corners_.size()) == row.params[0]) {
      plan.add_fence(std::exchange(corners_, {}), row.is(kInclusionCorner));
    }
  }

  void require_none() const {
    if (corners_.empty()) return;
    throw InputError(
        fmt::format("a fence has {} corners, but its rows say {}", corners_.size(), first_.params[0]));
  }

 private:
  Row first_;
  Polygon corners_;
};

}  // namespace

StationPlan read_waypoints(std::string_view text, const std::filesystem::path& path) {
  StationPlan plan;
  FenceCorners corners;
  for_each_row(text, path, [&](const std::vector<std::string_view>& fields) {
    if (fields[0] == "QGC") return;  // The header.
    const Row row = row_of(fields);
    if (row.is(kInclusionCorner) || row.is(kExclusionCorner)) {
      corners.add(row, plan);
    } else if (row.is(kInclusionCircle) || row.is(kExclusionCircle)) {
      plan.add_fence(row.degrees(), row.params[0], row.is(kInclusionCircle));
    } else if (row.sequence == 0 && row.is(MissionCommand::kWaypoint)) {
      plan.set_home(row.degrees(), row.frame == static_cast<int>(ItemFrame::kAboveSea) ? row.params[6] : 0);
    } else {
      plan.add_item(row.command, row.frame, row.params);
    }
  });
  corners.require_none();
  return plan;
}

}  // namespace wayfield
