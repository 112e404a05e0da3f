#include "wayfield/io/query_file.hpp"

#include "wayfield/io/csv_table.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/moving_ai.hpp"

namespace wayfield {
namespace {

/// `name` is as "goal_x". People also write "end_x", "x_goal" and "gx".
CsvColumn column_called(std::string_view name, CsvColumn::Need need = CsvColumn::kRequired) {
  using Words = std::vector<std::string>;
  const std::string rest(name.substr(name.find('_') + 1));
  const Words ends = name.starts_with("start")
                         ? Words{"start", "from", "source", "src", "s"}
                         : Words{"goal", "end", "to", "target", "destination", "dest", "dst", "g"};
  CsvColumn column{name, need};
  for (const std::string& end : ends) {
    for (const std::string& what : rest == "heading_deg" ? Words{rest, "yaw_deg"} : Words{rest})
      column.other_names.insert(column.other_names.end(), {end + what, what + end});
  }
  return column;
}

std::vector<Query> load_query_table(const std::filesystem::path& path) {
  const std::vector<CsvColumn> columns{column_called("start_x"),
                                       column_called("start_y"),
                                       column_called("goal_x"),
                                       column_called("goal_y"),
                                       column_called("start_heading_deg", CsvColumn::kOptional),
                                       column_called("goal_heading_deg", CsvColumn::kOptional),
                                       {"reference_length", CsvColumn::kIfNumber}};
  const auto heading = [](std::optional<double> degrees) {
    return degrees ? std::optional(to_radians(*degrees)) : std::nullopt;
  };
  std::vector<Query> queries;
  read_csv_numbers(path, columns, {kMaxQueryMegabytes, kMaxQueries}, [&](const CsvRow& row) {
    queries.push_back({{row[0].value_or(0), row[1].value_or(0), heading(row[4])},
                       {row[2].value_or(0), row[3].value_or(0), heading(row[5])},
                       row[6]});
  });
  return queries;
}

std::vector<Segment3> load_query_table_3d(const std::filesystem::path& path) {
  std::vector<CsvColumn> columns;
  for (const char* name : {"start_x", "start_y", "start_z", "goal_x", "goal_y", "goal_z"})
    columns.push_back(column_called(name));
  std::vector<Segment3> queries;
  read_csv_numbers(path, columns, {kMaxQueryMegabytes, kMaxQueries}, [&](const CsvRow& row) {
    const auto point = [&](int x) {
      return Vec3(row[x].value_or(0), row[x + 1].value_or(0), row[x + 2].value_or(0));
    };
    queries.push_back({point(0), point(3)});
  });
  return queries;
}

template <typename Queries>
Queries at_least_one(Queries queries, const std::filesystem::path& path) {
  if (queries.empty()) throw FileError({path}, "there are no queries below the header");
  return queries;
}

}  // namespace

std::vector<Query> load_queries(const std::filesystem::path& path) {
  return at_least_one(extension_of(path) == ".scen" ? load_moving_ai_scenario(path) : load_query_table(path),
                      path);
}

std::vector<Segment3> load_queries_3d(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".scen")
    throw FileError({path}, "the map is 3D, so each query must also have start_z and goal_z");
  return at_least_one(
      extension == ".3dscen" ? load_moving_ai_voxel_scenario(path) : load_query_table_3d(path), path);
}

}  // namespace wayfield
