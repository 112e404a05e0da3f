#pragma once

#include <thread>

namespace wayfield::cli {

/// The program's side thread. It draws the status line, and on Ctrl-C, SIGTERM or a hang-up it clears away
/// unfinished output before the signal takes effect. There is one at most.
class Watcher {
 public:
  Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

 private:
  std::thread thread_;
};

}  // namespace wayfield::cli
