#include "ros2/cyclone.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "wayfield/core/error.hpp"

void* cyclone_symbol(const char* name) {
  static void* const library = [] {
    void* loaded = dlopen(WAYFIELD_CYCLONE_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (loaded == nullptr) throw wayfield::InputError(fmt::format("ROS 2 needs Cyclone DDS: {}", dlerror()));
    return loaded;
  }();
  void* symbol = dlsym(library, name);
  WAYFIELD_ASSERT(symbol != nullptr);
  return symbol;
}
