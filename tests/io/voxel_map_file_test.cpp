#include "wayfield/io/voxel_map_file.hpp"

#include <octomap/ColorOcTree.h>
#include <octomap/OcTree.h>

#include <random>

#include "io/file_test.hpp"
#include "support/real_data.hpp"
#include "wayfield/io/query_file.hpp"

namespace wayfield {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

class VoxelMapFile : public FileTest {
 protected:
  VoxelGrid load(const char* name, const std::string& bytes, std::optional<double> resolution = {}) {
    return load_voxel_map(folder.write(name, bytes), resolution);
  }
  std::string refused(const char* name, const std::string& bytes, std::optional<double> resolution = {}) {
    return refusal([&] { load(name, bytes, resolution); });
  }
};

std::vector<Box3> solids_of(const VoxelGrid& grid) {
  std::vector<Box3> boxes;
  for (const VoxelRange& range : grid.boxes_of(Occupancy::kUnknown)) boxes.push_back(grid.box_of(range));
  return boxes;
}

void expect_box(const Box3& box, Vec3 low, Vec3 high) {
  EXPECT_LT(distance(box.low, low), 1e-5);
  EXPECT_LT(distance(box.high, high), 1e-5);
}

template <typename Tree>
void expect_same(const VoxelGrid& grid, Tree& tree) {
  Box3 known;
  tree.getMetricMin(known.low.x, known.low.y, known.low.z);
  tree.getMetricMax(known.high.x, known.high.y, known.high.z);
  expect_box(grid.bounds(), known.low, known.high);
  const Voxel size = grid.size();
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    const Voxel voxel{i % size.x, i / size.x % size.y, i / size.x / size.y};
    const Vec3 centre = grid.box_of({voxel, voxel}).low + on_all_axes(grid.resolution() / 2);
    const auto* node = tree.search(centre.x, centre.y, centre.z);
    Occupancy expected = Occupancy::kUnknown;
    if (node != nullptr) expected = tree.isNodeOccupied(node) ? Occupancy::kOccupied : Occupancy::kFree;
    ASSERT_EQ(grid[voxel], expected) << "voxel " << i;
  }
}

/// Rays from one place, which leave free cubes of several sizes near it and unknown space between them.
template <typename Tree>
void scan_into(Tree& tree, int rays) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> within(-2, 2);
  for (int i = 0; i < rays; ++i)
    tree.insertRay({0.3F, -0.2F, 0.5F}, {within(random), within(random) - 1, within(random) / 2});
}

template <typename Tree>
void expect_both_forms_read(const TempFolder& folder) {
  Tree tree(0.15);
  scan_into(tree, 500);
  std::ostringstream full;
  tree.write(full);
  expect_same(load_voxel_map(folder.write("a.ot", full.str())), tree);
  std::ostringstream binary;
  tree.writeBinary(binary);
  expect_same(load_voxel_map(folder.write("a.BT", binary.str())), tree);
}

TEST_F(VoxelMapFile, AnOctoMapIsWhatItsOwnLibraryWrote) {
  expect_both_forms_read<octomap::OcTree>(folder);
  expect_both_forms_read<octomap::ColorOcTree>(folder);
}

TEST_F(VoxelMapFile, AnOctoMapThatIsCutAnywhereIsRefused) {
  octomap::OcTree tree(0.2);
  scan_into(tree, 2);
  std::ostringstream binary;
  tree.writeBinary(binary);
  for (std::size_t size = 0; size < binary.str().size(); ++size) {
    ASSERT_THAT(refused("a.bt", binary.str().substr(0, size)), StartsWith("a.bt")) << size;
  }
}

TEST_F(VoxelMapFile, NamesWhatIsWrongWithAnOctoMap) {
  const std::string header = "# Octomap OcTree binary file\nid OcTree\nsize 2\nres 0.1\ndata\n";
  EXPECT_THAT(refused("a.bt", header + "\1\0"s), HasSubstr("a.bt: the map is 32768 x 32768 x 32768 voxels"));
  EXPECT_THAT(refused("a.bt", header + std::string(100, '\xFF')), HasSubstr("more than 16 levels deep"));
  EXPECT_THAT(refused("a.bt", header + "\5\0"s), HasSubstr("has 3 nodes, but its header says 2"));
  EXPECT_THAT(refused("a.bt", "# Octomap OcTree binary file\nsize 0\nres 0.1\ndata\n"),
              HasSubstr("the tree is empty"));
  EXPECT_THAT(refused("a.ot", "# Octomap OcTree file\nid CountingOcTree\n"),
              HasSubstr("line 2: id is 'CountingOcTree'"));
  EXPECT_THAT(refused("a.bt", header, 0.1), HasSubstr("a resolution is only for point clouds and boxes"));
}

TEST_F(VoxelMapFile, AMovingAiVoxelIsAMetre) {
  for (const char* text :
       {"voxel 4 5 6\n1 2 3\n2 2 3\n", "\xEF\xBB\xBFVoxel\t4 5 6\r\n\r\n1\t2\t3 \r\n2 2 3"}) {
    const VoxelGrid grid = load("a.3dmap", text);
    expect_box(grid.bounds(), {}, {4, 5, 6});
    ASSERT_EQ(solids_of(grid).size(), 1);
    expect_box(solids_of(grid)[0], {1, 2, 3}, {3, 3, 4});
  }
  EXPECT_EQ(refused("a.3dmap", "voxel 4 5 6\n1 5 3\n"), "a.3dmap, line 2: y is 5, but must be from 0 to 4");
  EXPECT_THAT(refused("a.3dmap", "voxel 4 5 6\n1 2"), StartsWith("a.3dmap, line 2: z is ''"));
  EXPECT_THAT(refused("a.3dmap", "voxel 8000 8000 8000\n"), StartsWith("a.3dmap, line 1: the map is 8000 x"));
}

TEST_F(VoxelMapFile, BoxesAreRoundedOutwardAndTheBoundsInward) {
  const std::string text =
      "bounds: {from: [-1, 0, 0], to: [3.05, 2, 1]}\nresolution: 0.1\n"
      "boxes:\n  - {name: shelf, from: [1.01, 0.7, -5], to: [0.3, 0.7, 0.59]}\n";
  const VoxelGrid grid = load("a.yaml", text);
  expect_box(grid.bounds(), {-1, 0, 0}, {3, 2, 1});
  ASSERT_EQ(solids_of(grid).size(), 1);
  expect_box(solids_of(grid)[0], {0.3, 0.7, 0}, {1.1, 0.8, 0.6});
  EXPECT_EQ(load("a.yaml", text, 0.25).resolution(), 0.25);
  EXPECT_EQ(load("a.yaml", "bounds: {from: [0, 0, 0], to: [6, 6, 3]}").resolution(), 0.05);
  EXPECT_EQ(load("a.yaml", "bounds: {from: [0, 0, 0], to: [400, 400, 60]}").resolution(), 1);
}

TEST_F(VoxelMapFile, NamesWhatIsWrongWithBoxes) {
  const std::string bounds = "bounds: {from: [0, 0, 0], to: [6, 6, 3]}\n";
  EXPECT_EQ(refused("a.yaml", bounds + "boxs: []"),
            "a.yaml, line 2: the key 'boxs' is unknown; the nearest valid key is 'boxes'");
  EXPECT_THAT(refused("a.yaml", bounds + "boxes:\n- {from: [1, 1], to: [2, 2, 2]}"),
              HasSubstr("line 3: boxes[0].from is a list of 2"));
  std::string repeated = bounds + "resolution: 0.01\nboxes:\n- &all {from: [0, 0, 0], to: [6, 6, 3]}\n";
  for (int i = 0; i < 2000; ++i) repeated += "- *all\n";
  EXPECT_THAT(refused("a.yaml", repeated), HasSubstr("the boxes hold 360180000 rows of voxels"));
  EXPECT_EQ(refused("a.yaml", "boxes: []"), "a.yaml: the key 'bounds' is missing");
  EXPECT_THAT(refused("a.yaml", "bounds: {from: [0, 0, 1], to: [6, 6, 1]}"),
              HasSubstr("the size of the bounds in z"));
  EXPECT_THAT(refused("a.yaml", bounds + "resolution: 1e-9"), StartsWith("a.yaml: the map is"));
}

TEST_F(VoxelMapFile, IsToldFromA2dMap) {
  for (const char* name : {"a.bt", "a.ot", "a.PCD", "a.ply", "a.3dmap"})
    EXPECT_TRUE(is_voxel_map(name)) << name;
  for (const char* name : {"a.map", "a.png", "missing.yaml"}) EXPECT_FALSE(is_voxel_map(name)) << name;
  EXPECT_TRUE(is_voxel_map(folder.write("a.yml", "Boxes: []")));
  for (const char* text : {"image: a.png\nbounds: 1", "resolution: 0.05", "{"})
    EXPECT_FALSE(is_voxel_map(folder.write("a.yaml", text))) << text;
}

TEST_F(VoxelMapFile, QueriesHaveHeights) {
  for (const auto& file :
       {folder.write("q.csv", "Goal Z;goal_y;goal_x;start_z;start_y;start_x\n6,5;5,5;4,5;3,5;2,5;1,5\n"),
        folder.write("q.3dscen", "version 1\nA.3dmap\n1 2 3 4 5 6 5.196 1.0\n")}) {
    const std::vector<Segment3> queries = load_queries_3d(file);
    ASSERT_EQ(queries.size(), 1);
    EXPECT_EQ(queries[0].from, Vec3(1.5, 2.5, 3.5));
    EXPECT_EQ(queries[0].to, Vec3(4.5, 5.5, 6.5));
  }
  EXPECT_EQ(
      refusal([&] { load_queries_3d(folder.write("q.csv", "start_x,start_y,goal_x,goal_y\n1,2,3,4\n")); }),
      "q.csv, line 1: the header lacks start_z, goal_z; it must name the columns start_x, start_y, start_z, "
      "goal_x, goal_y, goal_z");
}

using RealVoxelMaps = RealDataTest;

TEST_F(RealVoxelMaps, OctoMapsAreWhatTheirOwnLibraryReads) {
  for (const char* name : {"maps3d/octomap/geb079.bt", "maps3d/eth_forest/forest0.bt"}) {
    octomap::OcTree tree(data(name).string());
    expect_same(load_voxel_map(data(name)), tree);
  }
}

TEST_F(RealVoxelMaps, AScannedRoomIsClosedAboveAndBesideAndOpenWithin) {
  const VoxelGrid grid = load_voxel_map(data("maps3d/pcl/room_scan1.pcd"));
  const auto is_free = [&](const Box3& box) {
    return std::ranges::none_of(solids_of(grid),
                                [&](const Box3& solid) { return box.holds(solid.closest_to(box.low)); });
  };
  EXPECT_TRUE(is_free({{1.5, 0, 0.3}, {3, 1, 0.9}}));
  EXPECT_FALSE(is_free({{1.5, 0, 0.6}, {1.5, 0, 2}}));
  EXPECT_FALSE(is_free({{-4, 0.5, 0.6}, {-1, 0.5, 0.6}}));
}

}  // namespace
}  // namespace wayfield
