// wayfield_fuzz READER CPU_SECONDS FOLDER [libFuzzer's flags, more folders of seeds]
// The corpus and any finding stay in FOLDER. `wayfield_fuzz READER FILE` reads one finding again.

#include <fmt/core.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <regex>

#include "fuzz/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*test)(const std::uint8_t*, std::size_t));

// GEOS 3.11 loses a few rings of its own when it gives up on an overlay and tries another way.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
  return "leak:geos::operation::overlay::PolygonBuilder\n";
}

namespace wayfield {
namespace {

namespace fs = std::filesystem;

// Times are all of the processor, so that a busy machine neither cuts a run short nor makes up a hang.
constexpr int kHangSeconds = 10;
constexpr double kSlowSeconds = 0.01;

const FuzzedReader* reader = nullptr;
double run_seconds = std::numeric_limits<double>::infinity();

const TempFolder& scratch() {
  static const TempFolder folder;
  return folder;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void abort_after(int seconds) {
  const itimerval timer{{}, {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

int read_input(const std::uint8_t* data, std::size_t size) {
  const double start = cpu_seconds();
  abort_after(kHangSeconds);
  try {
    reader->read({reinterpret_cast<const char*>(data), size}, scratch());
  } catch (const InputError&) {
    // The one right way to refuse.
  }
  abort_after(0);
  const double end = cpu_seconds();
  if (end > run_seconds) {
    fs::remove_all(scratch().path());
    std::raise(SIGUSR1);  // libFuzzer then prints its counts and exits.
  }
  // The offspring of a slow input would take all the time, so it is not kept.
  return end - start > kSlowSeconds ? -1 : 0;
}

std::vector<std::string> project_files(std::initializer_list<const char*> folders, const std::string& names) {
  const std::regex pattern(names);
  std::vector<std::string> contents;
  for (const char* folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(WAYFIELD_SOURCE) / folder)) {
      if (!names.empty() && std::regex_search(entry.path().filename().string(), pattern))
        contents.push_back(content_of(entry));
    }
  }
  return contents;
}

void write_seeds(const fs::path& corpus) {
  std::vector<std::string> seeds = project_files({"examples", "tests"}, reader->seed_files);
  if (reader->made_seeds) std::ranges::move(reader->made_seeds(), std::back_inserter(seeds));
  fs::create_directories(corpus);
  for (std::size_t i = 0; i < seeds.size(); ++i)
    std::ofstream(corpus / fmt::format("seed-{}", i)) << seeds[i];
}

/// The words that the reader's sources quote, and numbers at the edges of their types.
void write_dictionary(const fs::path& path) {
  std::set<std::string> words{"nan",
                              "inf",
                              "-0",
                              "1e308",
                              "1e-320",
                              "1e38",
                              "19999",
                              "65536",
                              "2147483647",
                              "-2147483648",
                              "9223372036854775807"};
  const std::regex quoted(R"re("([\w.]{1,40})")re");
  for (const std::string& source : project_files({"src/wayfield/io", "apps/cli"}, reader->sources)) {
    words.insert(std::sregex_token_iterator(source.begin(), source.end(), quoted, 1), {});
  }
  std::ofstream file(path);
  for (const std::string& word : words) file << '"' << word << "\"\n";
}

int fuzz(const std::vector<std::string>& given) {
  const auto found =
      std::ranges::find(fuzzed_readers(), given.size() > 2 ? given[1] : "", &FuzzedReader::name);
  if (found == fuzzed_readers().end()) {
    fmt::print(stderr, "usage: wayfield_fuzz READER (CPU_SECONDS FOLDER [FLAG...] | FILE), with one of:\n");
    for (const FuzzedReader& each : fuzzed_readers()) fmt::print("{}\n", each.name);
    return 2;
  }
  reader = &*found;
  std::vector<std::string> words{given[0], "-timeout=0", "-print_final_stats=1",
                                 fmt::format("-max_len={}", reader->longest_input),
                                 fmt::format("-malloc_limit_mb={}", reader->most_megabytes)};
  if (given.size() == 3) {
    words.push_back(given[2]);
  } else {
    run_seconds = std::stod(given[2]);
    const fs::path base = fs::path(given[3]) / reader->name;
    write_seeds(base);
    write_dictionary(base.string() + ".dict");
    words.insert(words.end(),
                 {"-dict=" + base.string() + ".dict", "-artifact_prefix=" + base.string() + "-", base});
    words.insert(words.end(), given.begin() + 4, given.end());
  }

  std::signal(SIGPROF, [](int /*signal*/) { std::abort(); });
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  int count = static_cast<int>(words.size());
  char** start = pointers.data();
  return LLVMFuzzerRunDriver(&count, &start, read_input);
}

}  // namespace
}  // namespace wayfield

// NOLINTNEXTLINE(bugprone-exception-escape): the sanitizer reports it.
int main(int argc, char** argv) { return wayfield::fuzz({argv, argv + argc}); }
