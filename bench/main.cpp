#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

#include "bench/measure/memory.hpp"
#include "bench/sections/sections.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield::bench {
namespace {

struct Section {
  std::string_view name;
  void (*run)();
  bool by_default = true;
};

void flow() {
  compare_flow_speed();
  compare_flow_methods();
  measure_flow_growth();
}

void slam() {
  measure_mapping();
  compare_slam_kernels();
}

void drive() {
  compare_drivers();
  measure_endurance(1);
}

void drive_for_a_day() { measure_endurance(24); }

void flight() {
  compare_flight_controllers();
  compare_flight_turns();
}

void ompl3d() {
  compare_with_ompl_in_3d();
  measure_speed_in_3d();
}

constexpr std::array kSections{Section{"queries", compare_queries},
                               Section{"setup", compare_setup},
                               Section{"scale", compare_map_sizes},
                               Section{"astar", compare_astar_variants},
                               Section{"flow", flow},
                               Section{"slam", slam},
                               Section{"survey", compare_surveys},
                               Section{"dwa", compare_dwa},
                               Section{"drive", drive},
                               Section{"drive-day", drive_for_a_day, false},
                               Section{"flight", flight},
                               Section{"flight-traffic", measure_hard_traffic, false},
                               Section{"flight-policy", sweep_flight_policy},
                               Section{"colony", compare_colonies},
                               Section{"colony-tuning", tune_classic_colony, false},
                               Section{"energy", compare_with_exact_energy},
                               Section{"ompl3d", ompl3d},
                               Section{"risk", measure_risk},
                               Section{"mpc-problems", print_mpc_problems, false}};

Section section_named(std::string_view name) {
  std::string known;
  for (const Section& section : kSections) {
    if (section.name == name) return section;
    known += fmt::format(" [{}]", section.name);
  }
  throw InputError(fmt::format("no section is named '{}'. Usage: wayfield_bench{}", name, known));
}

void run(const std::vector<std::string_view>& names) {
  std::vector<Section> chosen(names.size());
  std::ranges::transform(names, chosen.begin(), section_named);
  if (chosen.empty()) std::ranges::copy_if(kSections, std::back_inserter(chosen), &Section::by_default);
  share_one_heap();
  for (const Section& section : chosen) {
    set_thread_limit(1);
    section.run();
  }
}

}  // namespace
}  // namespace wayfield::bench

int main(int argc, char** argv) {
  try {
    wayfield::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wayfield_bench: %s\n", error.what());
    return 2;
  }
}
