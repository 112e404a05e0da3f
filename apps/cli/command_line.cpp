#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <array>

#include "cli/command_flags.hpp"
#include "cli/console.hpp"
#include "cli/help_footers.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield::cli {
namespace {

struct Command {
  std::string_view name;
  const char* purpose;
  const char* footer;
  ExitCode (*run)(Flags&, const Ros2Support&);
};

constexpr std::array kCommands{
    Command{"map", "Build a map from a robot's recording", kMapFooter, map_command},
    Command{"localize", "Find and follow a recorded robot in a map", kLocalizeFooter, localize_command},
    Command{"plan", "Plan a safe, smooth route on a 2D map, or a multirotor's flight in a 3D one",
            kPlanFooter, plan_command},
    Command{"simulate", "Drive on a map, or fly a survey, in a simulated world", kSimulateFooter,
            simulate_command},
    Command{"survey", "Turn a field's boundary into a mission for a survey aircraft", kSurveyFooter,
            survey_command},
    Command{"calibrate", "Fit a multirotor's power to its flight logs", kCalibrateFooter, calibrate_command},
    Command{"ros2", "Drive a ROS 2 robot to the goals that it is sent", kRos2Footer, ros2_command},
};

std::string overview() {
  std::string text =
      "Wayfield maps a site, finds a robot in it, plans routes and drives them, and plans aerial surveys.\n"
      "Usage: wayfield COMMAND [OPTIONS], or wayfield --version\n\nCommands:\n";
  for (const Command& command : kCommands) text += fmt::format("  {:<12}{}\n", command.name, command.purpose);
  return fmt::format("{}\n{}\n", text, kFooter);
}

[[noreturn]] void refuse_command(std::string_view word) {
  if (word.empty() || word.starts_with('-'))
    throw InputError("give a command first, such as plan or simulate; see 'wayfield --help'");
  std::vector<std::string_view> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &Command::name);
  throw InputError(fmt::format("the command {} is unknown, and the nearest is {}; see 'wayfield --help'",
                               in_quotes(word), nearest_name(word, names)));
}

}  // namespace

ExitCode run_command_line(int argc, const char* const* argv, Ros2Support ros2) {
  const std::string_view word = argc > 1 ? argv[1] : "";
  if (word == "--help" || word == "-h" || word == "help" || word == "--version") {
    print(word == "--version" ? std::string(kVersionLine) : overview());
    return ExitCode::kDone;
  }
  const auto* const command = std::ranges::find(kCommands, word, &Command::name);
  if (command == kCommands.end()) refuse_command(word);
  Flags flags(std::span(argv, argc).subspan(1), command->purpose, command->footer);
  return command->run(flags, ros2);
}

}  // namespace wayfield::cli
