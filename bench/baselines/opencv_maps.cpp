#include "bench/baselines/opencv_maps.hpp"

#include <opencv2/imgproc.hpp>

#include "bench/measure/timing.hpp"

namespace wayfield::bench {
namespace {

/// Shares the mask's bytes.
cv::Mat image_of(const CellMask& mask) { return cv::Mat(mask.bytes).reshape(1, mask.height); }

CellMask mask_of(const cv::Mat& image) { return {image.cols, image.rows, {image.datastart, image.dataend}}; }

cv::Mat distances_of(const CellMask& free) {
  cv::Mat distances;
  cv::distanceTransform(image_of(free), distances, cv::DIST_L2, cv::DIST_MASK_PRECISE);
  return distances;
}

}  // namespace

std::string opencv_version() { return cv::getVersionString(); }

CellMask free_cells(const OccupancyGrid& map) {
  CellMask mask{map.width(), map.height(), {}};
  for (int y = 0; y < map.height(); ++y) {
    for (const Occupancy cell : map.row(y)) mask.bytes.push_back(cell == Occupancy::kFree ? 1 : 0);
  }
  return mask;
}

std::vector<float> distances_to_blocked(const OccupancyGrid& map) {
  cv::setNumThreads(1);  // Idle workers spin for a while, which would disturb the timing that follows.
  return distances_of(free_cells(map)).reshape(1, 1);
}

CellMask cells_with_room(const OccupancyGrid& map, double room) {
  const std::vector<float> distances = distances_to_blocked(map);
  return mask_of(cv::Mat(distances).reshape(1, map.height()) > room / map.frame().resolution());
}

CellMask largest_region(const CellMask& mask) {
  cv::Mat labels;
  cv::Mat statistics;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(image_of(mask), labels, statistics, centres, 4);
  int largest = 1;  // Label 0 is everything outside the mask.
  for (int label = 2; label < count; ++label) {
    if (statistics.at<int>(label, cv::CC_STAT_AREA) > statistics.at<int>(largest, cv::CC_STAT_AREA)) {
      largest = label;
    }
  }
  return mask_of(labels == largest);
}

CellRange extent_of(const CellMask& mask) {
  const cv::Rect box = cv::boundingRect(image_of(mask));
  return {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}

double distance_transform_ms(const CellMask& free, int threads) {
  cv::setNumThreads(threads);
  const Stopwatch stopwatch;
  const cv::Mat distances = distances_of(free);
  return stopwatch.elapsed_ms();
}

}  // namespace wayfield::bench
