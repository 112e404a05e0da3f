#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>
#include <system_error>

#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/watcher.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/output_folder.hpp"

#ifdef WAYFIELD_ROS2
#include "ros2/simulated_robot.hpp"
constexpr wayfield::cli::Ros2Support kRos2{wayfield::cli::run_ros2, wayfield::ros2::simulate_over_ros2};
#else
constexpr wayfield::cli::Ros2Support kRos2;
#endif

namespace {

using namespace wayfield::cli;

/// So that a write that fails is reported, and does not kill the program or go astray.
void guard_writes() {
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  // The next file to be opened would take the number of a closed stream.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

/// oneTBB has no type of error for it.
bool is_want_of_threads(const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  return (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) ||
         std::string_view(error.what()).starts_with("pthread_create");
}

/// Tells of the exception in flight, and says whether it is anything but a bug.
bool explain_exception() {
  try {
    if (std::current_exception()) throw;
  } catch (const wayfield::InputError& error) {
    print_error(error.what());
    return true;
  } catch (const std::bad_alloc&) {
    print_error("there is not enough memory for this input");
    return true;
  } catch (const std::exception& error) {
    const bool wants_threads = is_want_of_threads(error);
    print_error(wants_threads ? "there is not enough memory for another thread, or the system allows no more"
                              : error.what());
    return wants_threads;
  }
  return false;
}

/// For an exception on any thread that nothing catches.
[[noreturn]] void end_on_exception() {
  wayfield::OutputFolder::abandon_all();
  if (explain_exception()) _exit(static_cast<int>(ExitCode::kBadInput));
  std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  guard_writes();
  std::set_terminate(end_on_exception);
  try {
    const Watcher watcher;
    return static_cast<int>(run_command_line(argc, argv, kRos2));
  } catch (const std::exception&) {
    if (!explain_exception()) std::abort();
  }
  return static_cast<int>(ExitCode::kBadInput);
}
