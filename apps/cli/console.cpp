#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "cli/caller.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::cli {
namespace {

std::mutex line_mutex;
std::string line_stage;
std::string line_amount;
std::atomic<bool> line_is_drawn = false;

void set_amount(std::string amount) {
  const std::scoped_lock lock(line_mutex);
  line_amount = std::move(amount);
}

}  // namespace

void print(std::string_view text) {
  if (Caller* caller = Caller::current()) {
    caller->printed += text;
    return;
  }
  const std::scoped_lock lock(line_mutex);
  static const bool shares_terminal = isatty(STDOUT_FILENO) != 0;
  if (shares_terminal) erase_status_line();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError("standard output cannot be written: " + std::generic_category().message(errno));
  }
}

void print_error(std::string_view message) {
  if (Caller* caller = Caller::current()) {
    caller->messages.emplace_back(message);
    return;
  }
  const std::scoped_lock lock(line_mutex);
  erase_status_line();
  std::fprintf(stderr, "wayfield: %.*s\n", static_cast<int>(message.size()), message.data());
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_error("warning: " + warning);
}

void show_stage(std::string_view stage) {
  if (const Caller* caller = Caller::current()) {
    if (caller->on_progress && !stage.empty()) caller->on_progress();
    return;
  }
  const std::scoped_lock lock(line_mutex);
  line_stage = stage;
  line_amount.clear();
  if (stage.empty()) erase_status_line();
}

Progress::Progress(std::string_view stage) : caller_(Caller::current()) { show_stage(stage); }

void Progress::check_caller() const {
  if (caller_->on_progress) caller_->on_progress();
}

void Progress::show_share(double share) const {
  if (caller_ != nullptr) return check_caller();
  if (has_status_line()) set_amount(fmt::format(": {:.0f}%", 100 * share));
}

void Progress::show_count(std::size_t done, std::size_t total) const {
  if (caller_ != nullptr) return check_caller();
  if (has_status_line()) set_amount(fmt::format(": {} of {}", done, total));
}

void Progress::show_seconds(double seconds) const {
  if (caller_ != nullptr) return check_caller();
  if (has_status_line()) set_amount(fmt::format(": {:.0f} s in", seconds));
}

bool has_status_line() {
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  return on_terminal;
}

void draw_status_line(int seconds_so_far) {
  const std::unique_lock lock(line_mutex, std::try_to_lock);
  if (!lock || line_stage.empty() || !has_status_line()) return;
  line_is_drawn = true;
  std::fprintf(stderr, "\r[%d s] %s%s\x1b[K", seconds_so_far, line_stage.c_str(), line_amount.c_str());
}

void erase_status_line() {
  if (line_is_drawn.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace wayfield::cli
