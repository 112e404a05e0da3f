#pragma once

#include <string>
#include <string_view>

namespace wayfield::cli {

/// To standard output, at once. These throw InputError if it cannot be written, as on a full disk.
void print(std::string_view text);
void print_line(std::string_view text);

/// To standard error, after the program's name.
void print_error(const char* message);

/// A counter on standard error that shows only on a terminal, and leaves no trace.
class Progress {
 public:
  Progress(std::string unit, std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { hide(); }

  void show(std::size_t done);
  /// Call it before printing to standard output, which may be the same terminal.
  void hide();

 private:
  std::string unit_;
  std::size_t total_;
  bool on_terminal_;
  bool shown_ = false;
};

}  // namespace wayfield::cli
