#include "cli/watcher.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "cli/console.hpp"
#include "cli/stopwatch.hpp"
#include "wayfield/io/output_folder.hpp"

namespace wayfield::cli {
namespace {

sem_t call_to_end;  // A signal handler may post to one, and can do little else.
std::atomic<int> caught_signal = 0;

void on_signal(int number) {
  caught_signal = number;
  sem_post(&call_to_end);
}

bool is_called_within_a_tick() {
  constexpr long kTick = 100'000'000;  // ns
  constexpr long kSecond = 1'000'000'000;
  timespec until{};
  clock_gettime(CLOCK_REALTIME, &until);
  until = {until.tv_sec + (until.tv_nsec + kTick) / kSecond, (until.tv_nsec + kTick) % kSecond};
  return sem_timedwait(&call_to_end, &until) == 0;
}

void watch() {
  const Stopwatch run;
  while (!is_called_within_a_tick()) draw_status_line(static_cast<int>(run.milliseconds() / 1000));
  erase_status_line();
  const int number = caught_signal;
  if (number == 0) return;
  OutputFolder::abandon_all();
  // A shell stops its script only if the program dies of the signal.
  std::signal(number, SIG_DFL);
  std::raise(number);
  _exit(128 + number);  // A container's first process is immune.
}

}  // namespace

Watcher::Watcher() {
  sem_init(&call_to_end, 0, 0);
  thread_ = std::thread(watch);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
  }
}

Watcher::~Watcher() {
  sem_post(&call_to_end);
  thread_.join();
}

}  // namespace wayfield::cli
