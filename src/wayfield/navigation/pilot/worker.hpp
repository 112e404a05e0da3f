#pragma once

#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

namespace wayfield {

/// Does one job at a time: on a thread of its own, or else at once on the caller's.
template <typename Result>
class Worker {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  explicit Worker(bool threaded) {
    if (threaded) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }

  /// A job is under way, or its result has not been taken.
  [[nodiscard]] bool is_busy() const { return result_.valid(); }
  void wait() const {
    if (is_busy()) result_.wait();
  }

  template <typename Job>
  void start(Job job) {
    std::packaged_task<Result()> task(std::move(job));
    result_ = task.get_future();
    if (!thread_.joinable()) return task();
    const std::scoped_lock lock(mutex_);
    task_ = std::move(task);
    wake_.notify_one();
  }

  /// Nothing if there is no job, or if it is not done in time.
  std::optional<Result> result_by(Deadline deadline) {
    if (!is_busy() || result_.wait_until(deadline) != std::future_status::ready) return std::nullopt;
    return result_.get();
  }

 private:
  void serve(const std::stop_token& stop) {
    for (std::unique_lock lock(mutex_); wake_.wait(lock, stop, [this] { return task_.valid(); });
         lock.lock()) {
      std::packaged_task<Result()> task = std::move(task_);
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::packaged_task<Result()> task_;
  std::future<Result> result_;
  std::jthread thread_;  ///< Last, so that it ends before the rest.
};

}  // namespace wayfield
