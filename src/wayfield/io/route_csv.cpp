#include "wayfield/io/route_csv.hpp"

#include "wayfield/io/text.hpp"

namespace wayfield {

std::string route_csv(const Path& path, const std::function<double(const Pose2&)>& clearance_at) {
  std::string text = "t,x,y,heading,distance,curvature,speed,clearance\n";
  for (const PathPoint& point : path) {
    for (const double number :
         {point.time, point.position.x, point.position.y, point.heading, point.distance, point.curvature,
          point.speed, clearance_at({point.position, point.heading})}) {
      append_number(text, number);
      text += ',';
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace wayfield
