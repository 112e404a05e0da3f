#pragma once

#include <functional>

#include "cli/command.hpp"
#include "cli/earlier_run.hpp"
#include "wayfield/io/json.hpp"
#include "wayfield/io/output_folder.hpp"

namespace wayfield::cli {

class RunOutput;

/// All that a command has to say and to write, once its work is done.
struct Ending {
  Json summary;  ///< The warnings, the settings and the files are added to it.
  Json settings{};
  std::vector<std::string> warnings{};  ///< Already printed.
  std::string failure{};                ///< Empty after a success.
  std::string text{};                   ///< For a reader, without --json.
  bool prints_summary = true;           ///< With --json.
  /// Called only with -o.
  std::function<void(RunOutput&)> write_files{};
  /// Whether `write_files` owns all that it uses, so that a Caller can keep it to save the run later.
  bool can_be_kept = false;
};

/// What -o, --no-report and --json mean, for any command.
class RunOutput {
 public:
  /// Refuses a folder that cannot take the files, so make it before any long work.
  RunOutput(const CommonOptions& options, RunFiles files);

  [[nodiscard]] bool writes_files() const { return folder_.has_value(); }
  [[nodiscard]] bool writes_report() const { return options_.writes_report(); }

  /// These need writes_files(). More bytes under the same name are appended.
  void write(const std::string& name, std::string_view bytes);
  void write_report(const std::function<std::string()>& page);

  /// From now on it is as if there were no -o.
  void discard() { folder_.reset(); }

  /// Puts every file in place, and returns the whole summary as a line.
  std::string save(const Ending& ending);
  /// Saves, and tells the user.
  ExitCode finish(Ending ending);

 private:
  void refuse_to_replace_input(const std::string& name) const;
  [[nodiscard]] std::string directions() const;

  CommonOptions options_;
  RunFiles files_;
  std::optional<OutputFolder> folder_;
  std::vector<std::string> removed_;
};

}  // namespace wayfield::cli
