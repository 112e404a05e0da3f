#pragma once

#include "wayfield/simulation/flight.hpp"
#include "wayfield/simulation/run.hpp"

namespace wayfield::cli {

// What `wayfield simulate` tells a reader. All but the last end in a newline.

std::string run_text(const Run& run, std::size_t goals);
std::string run_text(const Flight& flight);
std::string batch_text(std::span<const Run> batch);
std::string batch_text(std::span<const Flight> batch);
std::string failure_text(std::size_t failures, std::size_t runs, std::uint64_t first_seed);

}  // namespace wayfield::cli
