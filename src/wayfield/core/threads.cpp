#include "wayfield/core/threads.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

std::atomic<int> requested_threads = 0;

#ifdef __SANITIZE_THREAD__
/// The sanitizer cannot see how a prebuilt oneTBB orders its threads, so it would report false races.
void share_out(int count, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  std::vector<std::future<void>> workers(thread_limit());
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (int index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < count;) work(index);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}
#else
void share_out(int count, const std::function<void(int)>& work) {
  tbb::task_arena(thread_limit()).execute([&] { tbb::parallel_for(0, count, work); });
}
#endif

}  // namespace

void set_thread_limit(int threads) {
  require_not_negative("threads", threads);
  requested_threads = threads;
}

int thread_limit() {
  const int requested = requested_threads;
  if (requested == 1) return 1;  // Asking oneTBB anything starts it, which outlasts a small job.
  const int cores = tbb::info::default_concurrency();
  return requested == 0 ? cores : std::min(requested, cores);
}

void parallel_for(int count, const std::function<void(int)>& work) {
  if (count <= 1 || thread_limit() == 1) {
    for (int index = 0; index < count; ++index) work(index);
    return;
  }
  share_out(count, work);
}

}  // namespace wayfield
