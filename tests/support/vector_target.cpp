// Preloaded into a program, this holds Highway to the instruction set that WAYFIELD_VECTORS names. With no
// such name, it lists those of this processor and ends the program.
#include <hwy/targets.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

[[gnu::constructor]] void disable_better_targets() {
  const char* wanted = std::getenv("WAYFIELD_VECTORS");
  const auto targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    // A better target has a lower bit.
    if (wanted != nullptr && std::string_view(hwy::TargetName(target)) == wanted)
      return hwy::DisableTargets(target - 1);
  }
  for (const std::int64_t target : targets) std::puts(hwy::TargetName(target));
  std::fflush(stdout);
  std::_Exit(wanted == nullptr ? 0 : 2);
}

}  // namespace
