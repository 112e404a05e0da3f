#include "cli/earlier_run.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

namespace wayfield::cli {
namespace {

namespace fs = std::filesystem;

bool holds(const auto& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

/// A summary ends with its list of files. Empty if there is none.
std::set<std::string> files_listed_in(const fs::path& summary) {
  constexpr std::uintmax_t kLongestList = 1'000'000;
  constexpr std::string_view kOpening = R"(,"files":[)";
  std::error_code error;
  const std::uintmax_t size = fs::file_size(summary, error);
  if (error) return {};
  std::string end(std::min(size, kLongestList), '\0');
  std::ifstream(summary, std::ios::binary)
      .seekg(-std::ssize(end), std::ios::end)
      .read(end.data(), std::ssize(end));
  const std::size_t list = end.rfind(kOpening);
  if (list == std::string::npos || !end.ends_with("\"]}\n")) return {};
  std::set<std::string> names;
  for (std::size_t quote = list + kOpening.size(); quote < end.size() && end[quote] == '"';) {
    const std::size_t closing = std::min(end.find('"', quote + 1), end.size());
    names.insert(end.substr(quote + 1, closing - quote - 1));
    quote = closing + 2;
  }
  return names;
}

bool is_own_name(const RunFiles& files, const std::string& name) {
  const std::string stem = fs::path(name).stem();
  const std::size_t number = stem.find_last_not_of("0123456789") + 1;
  const bool is_numbered =
      number < stem.size() && holds(files.names, stem.substr(0, number) + '#' + name.substr(stem.size()));
  return is_numbered || name == kReportFile || holds(files.names, name);
}

bool is_lasting(const std::string& name) {
  return holds(std::array{kMapFile, kMapImageFile, kBuiltMapFile, kBuiltImageFile, kPolicyFile, kVehicleFile},
               name);
}

}  // namespace

bool RunFiles::is_input(const fs::path& file) const {
  std::error_code ignored;
  return std::ranges::any_of(inputs,
                             [&](const fs::path& input) { return fs::equivalent(input, file, ignored); });
}

Leftovers leftovers_in(const fs::path& folder, const RunFiles& files,
                       const std::vector<std::string>& written) {
  std::error_code error;
  const std::set<std::string> listed = files_listed_in(folder / kSummaryFile);
  const fs::file_time_type written_at = fs::last_write_time(folder / kSummaryFile, error);
  const std::set<std::string> replaced(written.begin(), written.end());
  Leftovers leftovers;
  std::vector<std::string> of_another_command;
  bool builds_on_it = false;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
    const std::string name = file.path().filename();
    const bool is_own = is_own_name(files, name);
    if ((!is_own && !listed.contains(name)) || name == kSummaryFile || replaced.contains(name)) continue;
    if (!fs::is_regular_file(file.symlink_status(error))) continue;
    const bool is_unchanged = listed.contains(name) && file.last_write_time(error) == written_at;
    if (files.is_input(file)) {
      builds_on_it |= is_unchanged;
    } else if (is_own) {
      (listed.contains(name) ? leftovers.stale : leftovers.unknown).push_back(name);
    } else if (is_unchanged && !is_lasting(name)) {
      of_another_command.push_back(name);
    }
  }
  if (!builds_on_it) std::ranges::copy(of_another_command, std::back_inserter(leftovers.stale));
  std::ranges::sort(leftovers.stale);
  std::ranges::sort(leftovers.unknown);
  return leftovers;
}

}  // namespace wayfield::cli
