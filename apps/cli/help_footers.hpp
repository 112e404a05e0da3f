#pragma once

// The end of each --help. Those under "Examples" run as they stand, and a test runs them.
namespace wayfield::cli {

inline constexpr const char* kMapFooter = R"(Examples:
  wayfield map examples/office/drive.log.bz2 -o site

With your own files:
  wayfield map drive.mcap -o site
  wayfield map rosbag2_folder --scan-topic /points --height-band -0.3,0.5 --vehicle jackal -o site

Open site/report.html to check the map. site/map.yaml serves 'plan', 'simulate', 'localize' and Nav2.
Exit codes: 0 done, 2 bad input.)";

inline constexpr const char* kLocalizeFooter = R"(Examples:
  wayfield map examples/office/drive.log.bz2 -o site
  wayfield localize site/map.yaml examples/office/drive.log.bz2 -o out
  wayfield localize site/map.yaml examples/office/drive.log.bz2 --start 0,0,0 --json

Open out/report.html to watch the particles, and to see when the robot was unsure or lost.
Exit codes: 0 found at the end, 1 unsure or lost at the end, 2 bad input.)";

inline constexpr const char* kPlanFooter = R"(Examples:
  wayfield plan examples/orchard/map.yaml --from 7,11,90 --to 56,30 --vehicle tracked -o out
  wayfield plan examples/orchard/map.yaml --queries examples/orchard/queries.csv --radius 0.3 --json
  wayfield plan examples/trap/map.yaml --from 5.5,4.5 --to 14.8,4.5 --vehicle pioneer --planner flow --routes 3 -o out
  wayfield plan examples/room/room.yaml --from 0.6,0.6,0.5 --to 7.3,0.6,0.5 --vehicle crazyflie -o out

With your own files:
  wayfield plan building.bt --from 1,0,1 --to 20,2,1.5 --radius 0.1 --drift 0.03 --risk 0.1% -o out

To find places, run with any --from and --to, open out/report.html and click the map.
A Crazyflie's high-level commander flies out/crazyflie.csv.
Exit codes: 0 done, 1 no route, 2 bad input.)";

inline constexpr const char* kSimulateFooter = R"(Examples:
  wayfield simulate examples/orchard/map.yaml --from 7,11,90 --to 30,26 --vehicle tracked -o out
  wayfield simulate examples/orchard/scenario.yaml -o out
  wayfield simulate examples/trap/scenario.yaml --runs 5
  wayfield simulate examples/farm/scenario.yaml -o out

A scenario adds what no map shows: obstacles, movers, sensor faults and wind. Start from a copy of an example.
Open out/report.html to replay the run. Give a failure's seed to --seed to see it again.
For --ros2, see 'wayfield ros2 --help'.
Exit codes: 0 every run succeeded, 1 a run failed, 2 bad input.)";

inline constexpr const char* kSurveyFooter = R"(Examples:
  wayfield survey examples/farm/field.geojson --altitude 100 --camera sony-a6000-16mm --vehicle fixed-wing -o out
  wayfield survey examples/farm/field.geojson --altitude 100 --camera sony-a6000-16mm --frontlap 70 \
      --vehicle fixed-wing --wind 250,6 --no-fly examples/farm/no_fly.geojson \
      --home 52.8985,12.599 --landing 52.8985,12.599,250 -o out

With your own files:
  wayfield survey parcels.gpkg --feature 3 --altitude 80 --spacing 30 --airspeed 18 --turn-radius 40 --json

Check out/report.html, then load out/mission.plan in QGroundControl or out/mission.waypoints in Mission Planner.
Exit codes: 0 done, 1 the job cannot be flown, 2 bad input.)";

inline constexpr const char* kCalibrateFooter = R"(Examples:
  wayfield calibrate examples/quad/flights.csv --mass 1.5 --rotor-diameter 0.254 --radius 0.4 --battery 74 -o quad

With your own files:
  wayfield calibrate log_vehicle_local_position_0.csv log_battery_status_0.csv --vehicle m100 -o quad
  wayfield calibrate flights.csv --vehicle quad.yaml --column current=esc_total:mA -o quad

Open quad/report.html to check the fit, then give --vehicle quad/vehicle.yaml to 'plan' or 'survey'.
Exit codes: 0 done, 2 bad input.)";

inline constexpr const char* kRos2Footer = R"(Examples, with no robot, in two terminals:
  wayfield simulate examples/orchard/scenario.yaml --ros2 --speed 5 -o out
  wayfield ros2 --vehicle tracked --map examples/orchard/map.yaml --sim-time

With your own robot; the first maps as it goes, and saves on Ctrl-C:
  wayfield ros2 --vehicle jackal -o site
  wayfield ros2 --vehicle jackal --map site/map.yaml --stamped --remap odom:=odometry/filtered

Give it a pose and a goal in RViz, and watch /wayfield/status. docs/robot.md lists the topics.
The base must stop by itself when commands cease, as a killed process sends no stop.
Exit codes: 0 ended by a signal, 1 no map could be built, 2 bad input.)";

inline constexpr const char* kFooter = R"(Examples:
  wayfield map examples/office/drive.log.bz2 -o site
  wayfield localize site/map.yaml examples/office/drive.log.bz2 -o out
  wayfield simulate site/map.yaml --from 0,0 --to 19,4 --vehicle jackal -o out
  wayfield plan examples/room/room.yaml --from 0.6,0.6,0.5 --to 7.3,0.6,0.5 --vehicle crazyflie -o out
  wayfield survey examples/farm/field.geojson --altitude 100 --camera sony-a6000-16mm --vehicle fixed-wing -o out
  wayfield calibrate examples/quad/flights.csv --vehicle m100 --mass 1.5 --rotor-diameter 0.254 -o quad

With your own robot:
  wayfield ros2 --vehicle jackal --map site/map.yaml

Run 'wayfield COMMAND --help' for a command's flags. Lengths are metres, and angles are degrees.)";

}  // namespace wayfield::cli
