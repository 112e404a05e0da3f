#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "wayfield/core/error.hpp"

namespace wayfield::cli {

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw InputError("standard output cannot be written: " + std::generic_category().message(errno));
  }
}

void print_line(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  print("\n");
}

void print_error(const char* message) { std::fprintf(stderr, "wayfield: %s\n", message); }

StatusLine::StatusLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void StatusLine::show(const std::string& text) {
  if (!on_terminal_ || text == shown_) return;
  std::fprintf(stderr, "\r%s\x1b[K", text.c_str());
  shown_ = text;
}

void StatusLine::show_share(std::string_view activity, double share) {
  if (on_terminal_) show(fmt::format("{}: {:.0f}%", activity, 100 * share));
}

void StatusLine::hide() { show(""); }

void Progress::show(std::size_t done) { line_.show(fmt::format("{} of {} {}", done, total_, unit_)); }

}  // namespace wayfield::cli
