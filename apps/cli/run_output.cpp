#include "cli/run_output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/caller.hpp"
#include "cli/console.hpp"
#include "wayfield/io/file_error.hpp"

namespace wayfield::cli {
namespace {

Json texts_json(const std::vector<std::string>& texts) { return Json::list({texts.begin(), texts.end()}); }

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t kMostListed = 8;
  if (names.size() <= kMostListed) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{} and {} more", listed(names.first(kMostListed)), names.size() - kMostListed);
}

}  // namespace

RunOutput::RunOutput(const CommonOptions& options, RunFiles files)
    : options_(options), files_(std::move(files)) {
  if (!options.output) return;
  show_stage("Waiting for another run that writes to the same folder");
  folder_.emplace(*options.output);
  show_stage("Working");
  std::vector<std::string> names = files_.names;
  names.insert(names.end(), {kReportFile, kSummaryFile});
  for (const std::string& name : names) {
    folder_->require_replaceable(name);
    refuse_to_replace_input(name);
  }
}

void RunOutput::refuse_to_replace_input(const std::string& name) const {
  if (const std::filesystem::path file = *options_.output / name; files_.is_input(file))
    throw FileError({file}, "the output would replace this input; choose another output folder");
}

void RunOutput::write(const std::string& name, std::string_view bytes) {
  if (folder_->names().empty() || name != folder_->names().back()) refuse_to_replace_input(name);
  folder_->append(name, bytes);
}

void RunOutput::write_report(const std::function<std::string()>& page) {
  if (!writes_report()) return;
  show_stage("Writing the report");
  write(kReportFile, page());
}

std::string RunOutput::save(const Ending& ending) {
  Json summary = ending.summary;
  summary.add("warnings", texts_json(ending.warnings)).add("settings", ending.settings);
  if (Caller* caller = Caller::current()) {
    caller->summary = summary.text();
    if (caller->check_summary) caller->check_summary(summary.text());
  }
  if (!folder_) return summary.text() + '\n';

  show_stage("Writing");
  if (ending.write_files) ending.write_files(*this);
  Leftovers leftovers = leftovers_in(*options_.output, files_, folder_->names());
  std::string line = summary.add("files", texts_json(folder_->names())).text() + '\n';
  write(kSummaryFile, line);
  show_stage("Writing");  // A Caller's last chance to stop it.
  folder_->commit(leftovers.stale);
  removed_ = std::move(leftovers.stale);
  if (!leftovers.unknown.empty()) {
    print_warnings({fmt::format("{} also holds {}, which this run did not write", options_.output->string(),
                                listed(leftovers.unknown))});
  }
  return line;
}

ExitCode RunOutput::finish(Ending ending) {
  const std::string summary = save(ending);
  show_stage("");
  if (!ending.failure.empty()) print_error(ending.failure);
  if (!options_.json) {
    print(ending.text + (folder_ || ending.failure.empty() ? directions() : ""));
  } else if (ending.prints_summary && !has_caller()) {
    print(summary);
  }
  const ExitCode code = ending.failure.empty() ? ExitCode::kDone : ExitCode::kNoSolution;
  if (Caller* caller = Caller::current(); caller != nullptr && ending.can_be_kept) {
    caller->save = [files = files_, kept = std::move(ending)](const CommonOptions& options) {
      RunOutput(options, files).save(kept);
    };
  }
  return code;
}

std::string RunOutput::directions() const {
  if (!folder_) return options_.no_report ? "" : "Add -o DIR to write the files and a report.\n";
  std::vector<std::string> others = folder_->names();
  const char* const to_open = writes_report() ? kReportFile : kSummaryFile;
  std::erase(others, to_open);
  std::string text =
      removed_.empty() ? "" : fmt::format("Removed from the earlier run: {}\n", listed(removed_));
  if (!others.empty()) text += fmt::format("Files: {}\n", listed(others));
  return text + fmt::format("{}: {}\n", writes_report() ? "Report" : "Summary",
                            (*options_.output / to_open).string());
}

}  // namespace wayfield::cli
