#pragma once

#include "wayfield/simulation/run.hpp"

namespace wayfield::cli {

// What `wayfield simulate` tells a reader. The first two end in a newline.

std::string run_text(const Run& run, std::size_t goals);
std::string batch_text(std::span<const Run> batch);
/// `batch` is empty for a single run.
std::string failure_text(const Run& first_failure, std::span<const Run> batch);

}  // namespace wayfield::cli
