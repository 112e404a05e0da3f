#include "cli/console.hpp"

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

Progress::Progress(std::string unit, std::size_t total)
    : unit_(std::move(unit)), total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::size_t done) {
  if (on_terminal_) std::fprintf(stderr, "\r%zu of %zu %s", done, total_, unit_.c_str());
  shown_ = on_terminal_;
}

void Progress::hide() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

}  // namespace wayfield::cli
