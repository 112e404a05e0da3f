#pragma once

#include <any>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace wayfield::cli {

/// A program that runs a command within itself, as the Python module does. While one lives, the commands on
/// its thread print to it, take its inputs in place of files, and hand it their results as they are in
/// memory.
class Caller {
 public:
  /// Null in the `wayfield` program.
  static Caller* current();

  Caller();
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  ~Caller();

  /// Each is a `std::shared_ptr<const T>`, under the name that the command is given for a file.
  std::map<std::string, std::any> inputs;
  /// Called at each step of progress, from any thread. It may throw to end the command.
  std::function<void()> on_progress;
  /// Called with the summary before any file is put in place. It may throw too.
  std::function<void(const std::string&)> check_summary;
  /// Has `plan` hand over its planner, and answer nothing.
  bool wants_planner = false;

  std::string summary;  ///< Without the list of files.
  std::vector<std::any> results;
  /// Writes the run's files without doing it again. That of `plan` holds the map and the planner.
  std::function<void(const CommonOptions&)> save;
  std::string printed;
  std::vector<std::string> messages;  ///< What would go to standard error.

 private:
  Caller* outer_;
};

/// What the caller has in place of this file, if that is a `T`.
template <typename T>
std::shared_ptr<const T> held_input(const std::filesystem::path& name) {
  const Caller* caller = Caller::current();
  if (caller == nullptr) return nullptr;
  const auto found = caller->inputs.find(name.string());
  if (found == caller->inputs.end()) return nullptr;
  const auto* held = std::any_cast<std::shared_ptr<const T>>(&found->second);
  return held == nullptr ? nullptr : *held;
}

/// A copy of that, or else what `load` reads from the file.
template <typename Load>
auto held_or_loaded(const std::filesystem::path& name, const Load& load) {
  const auto held = held_input<decltype(load(name))>(name);
  return held ? *held : load(name);
}

template <typename Result>
void hand_over(Result&& result) {
  if (Caller* caller = Caller::current()) caller->results.emplace_back(std::forward<Result>(result));
}

inline bool has_caller() { return Caller::current() != nullptr; }
/// A Caller may ask for the report later.
inline bool may_need_report(const CommonOptions& common) { return common.writes_report() || has_caller(); }
inline bool wants_planner_alone() { return has_caller() && Caller::current()->wants_planner; }

}  // namespace wayfield::cli
