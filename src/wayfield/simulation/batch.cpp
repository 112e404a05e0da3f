#include "wayfield/simulation/batch.hpp"

#include <atomic>
#include <future>
#include <mutex>

namespace wayfield {

void for_each_run(const Batch& batch, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  std::mutex progress_mutex;
  int done = 0;
  const auto take_turns = [&] {
    for (int index = next++; index < batch.runs; index = next++) {
      work(index);
      const std::scoped_lock lock(progress_mutex);
      if (batch.on_progress) batch.on_progress(++done);
    }
  };
  // Unlike a thread, a future hands on an exception.
  std::vector<std::future<void>> others;
  for (int i = 1; i < std::min(batch.threads, batch.runs); ++i)
    others.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& other : others) other.get();
}

}  // namespace wayfield
