#pragma once

// The examples and exit codes at the end of each --help.
namespace wayfield::cli {

inline constexpr const char* kPlanFooter = R"(Examples:
  wayfield plan map.yaml --from -3,-2.5 --to 12,4,90 --vehicle jackal -o out
  wayfield plan map.yaml --queries queries.csv --radius 0.2 --json
  wayfield plan map.yaml --from -3,-2.5 --to 12,4 --radius 0.2 --planner flow --routes 3 -o out
  wayfield plan examples/room/room.yaml --from 0.6,0.6,0.5 --to 7.3,0.6,0.5 --vehicle crazyflie -o out
  wayfield plan building.bt --from 1,0,1 --to 20,2,1.5 --radius 0.1 --drift 0.03 --risk 0.1% -o out

To find coordinates, run with any --from and --to, open out/report.html and point at the map.
Exit codes: 0 done, 1 no route, 2 bad input.)";

inline constexpr const char* kSimulateFooter = R"(Examples:
  wayfield simulate examples/orchard/scenario.yaml -o out
  wayfield simulate examples/orchard/scenario.yaml --runs 100
  wayfield simulate examples/orchard/scenario.yaml --ros2 -o out     (see 'wayfield ros2 --help')
  wayfield simulate examples/farm/scenario.yaml -o out

Open out/report.html to replay the run. Give a failure's seed to --seed to see it again.
Exit codes: 0 every run succeeded, 1 a run failed, 2 bad input.)";

inline constexpr const char* kRos2Footer = R"(Examples:
  wayfield ros2 --vehicle jackal -o site                  map as it goes, and save on Ctrl-C
  wayfield ros2 --vehicle jackal --map site/map.yaml --stamped --remap odom:=odometry/filtered

To try it with no robot, in two terminals:
  wayfield simulate examples/orchard/scenario.yaml --ros2 --speed 5 -o out
  wayfield ros2 --vehicle tracked --map examples/orchard/map.yaml --sim-time

Give it a pose and a goal in RViz, and watch /wayfield/status. docs/robot.md lists the topics.
The base must stop by itself when commands cease, as a killed process sends no stop.
Exit codes: 0 ended by a signal, 1 no map could be built, 2 bad input.)";

inline constexpr const char* kMapFooter = R"(Examples:
  wayfield map drive.bag -o site
  wayfield map rosbag2_folder --scan-topic /points --height-band -0.3,0.5 --vehicle jackal -o site

Open site/report.html to check the map. site/map.yaml serves 'plan', 'localize' and Nav2.
Exit codes: 0 done, 2 bad input.)";

inline constexpr const char* kLocalizeFooter = R"(Examples:
  wayfield localize site/map.yaml drive.bag -o out
  wayfield localize site/map.yaml drive.bag --start 2.5,-1,90 --json

Open out/report.html to watch the particles, and to see when the robot was unsure or lost.
Exit codes: 0 found at the end, 1 unsure or lost at the end, 2 bad input.)";

inline constexpr const char* kSurveyFooter = R"(Examples:
  wayfield survey examples/farm/field.geojson --altitude 100 --camera sony-a6000-16mm --vehicle fixed-wing -o out
  wayfield survey examples/farm/field.geojson --altitude 100 --camera sony-a6000-16mm --frontlap 70 \
      --vehicle fixed-wing --wind 250,6 --no-fly examples/farm/no_fly.geojson \
      --home 52.8985,12.599 --landing 52.8985,12.599,250 -o out
  wayfield survey parcels.gpkg --feature 3 --altitude 80 --spacing 30 --airspeed 18 --turn-radius 40 --json

Check out/report.html, then load out/mission.plan in QGroundControl or out/mission.waypoints in Mission Planner.
Exit codes: 0 done, 1 the job cannot be flown, 2 bad input.)";

inline constexpr const char* kCalibrateFooter = R"(Examples:
  wayfield calibrate flights.csv --vehicle m100 -o quad
  wayfield calibrate log_vehicle_local_position_0.csv log_battery_status_0.csv \
      --mass 1.5 --rotor-diameter 0.254 --radius 0.4 --battery 74 -o quad
  wayfield calibrate flights.csv --vehicle quad.yaml --column current=esc_total:mA -o quad

Open quad/report.html to check the fit, then give --vehicle quad/vehicle.yaml to 'plan' or 'survey'.
Exit codes: 0 done, 2 bad input.)";

inline constexpr const char* kFooter = R"(Examples:
  wayfield plan map.yaml --from -3,-2.5 --to 12,4,90 --vehicle jackal -o out
  wayfield simulate examples/orchard/scenario.yaml -o out
  wayfield map drive.bag -o site
  wayfield localize site/map.yaml drive.bag -o out
  wayfield ros2 --vehicle jackal --map site/map.yaml
  wayfield survey examples/farm/field.geojson --altitude 100 --camera sony-a6000-16mm --vehicle fixed-wing -o out
  wayfield calibrate flights.csv --vehicle m100 -o quad

Run 'wayfield COMMAND --help' for a command's flags.)";

}  // namespace wayfield::cli
