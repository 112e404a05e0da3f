#include "bench/measure/memory.hpp"

#include <malloc.h>

#include <fstream>
#include <future>
#include <limits>
#include <string>

namespace wayfield::bench {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

bool reset_peak() {
  constexpr int kResetPeakCommand = 5;  // See proc(5).
  std::ofstream control("/proc/self/clear_refs");
  return (control << kResetPeakCommand << std::flush).good();
}

double status_bytes(std::string_view field) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == field && status >> kibibytes) return 1024 * kibibytes;
  }
  return kUnknown;
}

double peak_resident_bytes() { return status_bytes("VmHWM:"); }

}  // namespace

void share_one_heap() { mallopt(M_ARENA_MAX, 1); }

void release_freed_memory() { malloc_trim(0); }

double resident_bytes() { return status_bytes("VmRSS:"); }

double peak_bytes_of(const std::function<void()>& work) {
  release_freed_memory();
  const double before = reset_peak() ? peak_resident_bytes() : kUnknown;
  std::async(std::launch::async, work).get();
  return peak_resident_bytes() - before;
}

}  // namespace wayfield::bench
