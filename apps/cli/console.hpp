#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a command tells its user. A Caller gets all of this in place of the console.
namespace wayfield::cli {

class Caller;

/// To standard output, at once. Throws InputError if that cannot be written, as on a full disk.
void print(std::string_view text);

/// To standard error, after the program's name.
void print_error(std::string_view message);
void print_warnings(const std::vector<std::string>& warnings);

/// Names the stage of the work, such as "Reading the map", on a line of standard error that shows only on a
/// terminal and leaves no trace. An empty one shows nothing.
void show_stage(std::string_view stage);

/// A stage that tells how far it is, from any thread.
class Progress {
 public:
  explicit Progress(std::string_view stage);

  void show_share(double share) const;
  void show_count(std::size_t done, std::size_t total) const;
  /// Of simulated time.
  void show_seconds(double seconds) const;

 private:
  void check_caller() const;

  const Caller* caller_;
};

/// The program calls these from a thread of its own, so that the line moves even while a stage is silent.
/// Neither waits for another thread.
bool has_status_line();
void draw_status_line(int seconds_so_far);
void erase_status_line();

}  // namespace wayfield::cli
