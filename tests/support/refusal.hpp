#pragma once

#include <string>

#include "wayfield/core/error.hpp"

namespace wayfield {

/// The message of the InputError that `work` throws.
template <typename Work>
std::string refusal_of(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

}  // namespace wayfield
