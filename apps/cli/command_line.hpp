#pragma once

#include "cli/command.hpp"

namespace wayfield::cli {

/// Runs the command that the arguments name. Throws InputError on a bad flag or input.
ExitCode run_command_line(int argc, const char* const* argv);

}  // namespace wayfield::cli
