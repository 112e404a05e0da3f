#pragma once

#include <functional>

namespace wayfield {

/// Caps the threads that Wayfield uses in this process; 0 means one for each core, which is the default.
/// No result depends on it.
void set_thread_limit(int threads);
int thread_limit();

/// Calls `work` with every index below `count`, in any order and on several threads.
void parallel_for(int count, const std::function<void(int)>& work);

}  // namespace wayfield
