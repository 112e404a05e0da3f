#pragma once

#include <functional>

namespace wayfield::bench {

/// Call before any thread starts: memory freed in a thread's own heap cannot all be handed back.
void share_one_heap();

/// Hands freed memory back to the system. Whoever allocates next pays for fresh pages, as a new process does.
void release_freed_memory();

/// Of the whole process, or NaN where the system cannot tell.
double resident_bytes();

/// How far the resident memory of the process rises during `work`, or NaN where the system cannot tell.
/// This sees every allocator. The work gets a new thread, so that its thread-local buffers count too.
double peak_bytes_of(const std::function<void()>& work);

}  // namespace wayfield::bench
