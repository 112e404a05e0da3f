#pragma once

namespace wayfield::bench {

/// Each prints its method and its results as Markdown.
void compare_queries();
void compare_setup();
void compare_map_sizes();
void compare_astar_variants();
void compare_flow_speed();
void compare_flow_methods();
void measure_flow_growth();
void measure_mapping();
void compare_slam_kernels();
void compare_surveys();
void compare_dwa();
void compare_drivers();
void measure_endurance(double hours);
void compare_flight_controllers();
void compare_flight_turns();
void measure_hard_traffic();
void sweep_flight_policy();
void compare_colonies();
void tune_classic_colony();
void compare_with_exact_energy();
void compare_with_ompl_in_3d();
void measure_speed_in_3d();
void measure_risk();

/// For fatrop/compare.py: a line of JSON for each problem, with its warm start and what solve_mpc made of it.
void print_mpc_problems();

}  // namespace wayfield::bench
