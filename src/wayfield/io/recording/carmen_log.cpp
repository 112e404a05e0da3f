#include "wayfield/io/recording/carmen_log.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/recording/carmen_sweeps.hpp"
#include "wayfield/io/recording/recording_file.hpp"
#include "wayfield/io/recording/recording_limits.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

/// By short stretches, or each line of a file with only CRs would be searched on to the end of the text.
std::size_t end_of_line(std::string_view text) {
  constexpr std::size_t kStretch = 512;
  for (std::size_t start = 0; start < text.size(); start += kStretch) {
    const std::string_view stretch = text.substr(start, kStretch);
    const std::size_t feed = stretch.find('\n');
    const std::size_t end = std::min(feed, stretch.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return start + end;
  }
  return text.size();
}

class LogLines {
 public:
  explicit LogLines(ByteStream& text) : text_(text) {
    if (text_.peek(kByteOrderMark.size()).starts_with(kByteOrderMark)) text_.skip(kByteOrderMark.size());
  }

  /// Without its LF, CRLF or CR.
  std::optional<std::string_view> next() {
    constexpr std::size_t kMaxMegabytes = 4;
    constexpr int kMaxLines = 50'000'000;
    if (++number_ > kMaxLines && !text_.at_end())
      throw InputError(fmt::format("a CARMEN log may have at most {} lines", kMaxLines));
    for (std::size_t wanted = 1;;) {
      const std::string_view text = text_.peek(wanted);
      if (text.empty()) return std::nullopt;
      const std::size_t end = end_of_line(text);
      is_open_ = end == text.size();
      // One more letter tells CR from CRLF.
      if (end + 1 < text.size() || text.size() < wanted) {
        text_.skip(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        return text.substr(0, end);
      }
      if (end > kMaxMegabytes * 1'000'000) {
        throw InputError(fmt::format("a line of a CARMEN log may have at most {} MB", kMaxMegabytes));
      }
      wanted = text.size() + 1;
    }
  }

  [[nodiscard]] int number() const { return number_; }
  /// Whether the text ends within the last line given.
  [[nodiscard]] bool is_open() const { return is_open_; }

 private:
  ByteStream& text_;
  int number_ = 0;
  bool is_open_ = false;
};

const CarmenKind* kind_named(std::string_view name) {
  const auto* const kind = std::ranges::find(kCarmenKinds, name, &CarmenKind::name);
  return kind == kCarmenKinds.end() ? nullptr : kind;
}

void require_scans_within_limit(const std::filesystem::path& path) {
  RecordingFile file(path);
  LogLines lines(file.content());
  std::map<const CarmenKind*, std::size_t> counts;
  while (std::optional<std::string_view> line = lines.next()) {
    if (const CarmenKind* kind = kind_named(take_word(*line))) require_scans(++counts[kind]);
  }
}

struct LogPass {
  RecordingFacts facts;
  std::set<const CarmenKind*> kinds;  ///< All that the log holds, the most useful first.
};

template <typename Wanted>
LogPass read_kinds(const std::filesystem::path& path, const RecordingOptions& options, const Wanted& wanted,
                   bool rear, const std::function<void(Sweep)>& take) {
  RecordingFile file(path, options.on_progress);
  LogLines lines(file.content());
  CarmenLaser laser;
  CarmenSweeps sweeps(options, laser, take);
  LogPass pass;
  bool cut_in_line = false;

  const auto next_record = [&]() -> std::optional<CarmenRecord> {
    while (std::optional<std::string_view> line = lines.next()) {
      const std::string_view name = take_word(*line);
      if (name.empty() || name.starts_with('#')) continue;
      cut_in_line = lines.is_open() && !has_carmen_ending(*line);
      if (cut_in_line) break;
      if (name == "PARAM") laser.read_parameter(*line, rear);
      if (const CarmenKind* kind = kind_named(name)) {
        pass.kinds.insert(kind);
        if (wanted(*kind)) return parse_carmen_record(*line, *kind, laser);
      }
    }
    return std::nullopt;
  };
  for (std::size_t records = 0;; ++records) {
    // A long log is counted ahead, so that it is not refused after hours of work. A usual one is read once.
    constexpr std::size_t kLongLog = 100'000;
    if (records == kLongLog) require_scans_within_limit(path);
    std::optional<CarmenRecord> record;
    try {
      record = next_record();
    } catch (const InputError& error) {
      throw FileError({path, lines.number()}, error.what());
    }
    if (!record) break;
    sweeps.add(std::move(*record));
  }

  pass.facts = sweeps.finish();
  pass.facts.cut_off = cut_in_line || file.ended_early();
  if (pass.facts.cut_off) {
    pass.facts.warnings.push_back(fmt::format("{} is cut off at line {}. What comes before is used.",
                                              path.filename().string(), lines.number()));
  }
  return pass;
}

}  // namespace

RecordingFacts read_carmen_log(const std::filesystem::path& path, const RecordingOptions& options,
                               const std::function<void(Sweep)>& take) {
  if (!options.odometry_topic.empty() && !options.ignore_odometry) {
    throw InputError("a CARMEN log has its odometry in its scans, so --odom-topic does not apply");
  }
  const std::string asked = lower_case(options.scan_topic);
  const auto wanted = [&](const CarmenKind& kind) {
    return asked.empty() ? !kind.rear && kind.has_poses : lower_case(kind.name) == asked;
  };
  const bool rear =
      std::ranges::any_of(kCarmenKinds, [&](const auto& kind) { return kind.rear && wanted(kind); });
  const LogPass pass = read_kinds(path, options, wanted, rear, take);
  if (!pass.facts.scan_topic.empty()) return pass.facts;

  if (pass.kinds.empty()) {
    throw InputError(
        pass.facts.cut_off
            ? "there is no whole scan: this is no CARMEN log, ROS 1 bag or ROS 2 bag, or is cut off too early"
            : "there are no scans: this is no ROS 1 or ROS 2 bag, nor a CARMEN log with FLASER or "
              "ROBOTLASER1");
  }
  if (asked.empty()) {
    const CarmenKind& best = **pass.kinds.begin();
    const auto is_best = [&](const CarmenKind& kind) { return &kind == &best; };
    return read_kinds(path, options, is_best, best.rear, take).facts;
  }
  std::vector<std::string_view> names;
  names.reserve(pass.kinds.size());
  for (const CarmenKind* kind : pass.kinds) names.push_back(kind->name);
  throw InputError(fmt::format("--scan-topic is {}, but must be one of the log's kinds of scan: {}",
                               in_quotes(options.scan_topic), fmt::join(names, ", ")));
}

}  // namespace wayfield
