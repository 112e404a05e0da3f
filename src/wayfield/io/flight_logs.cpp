#include "wayfield/io/flight_logs.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

struct Piece {
  const FlightLogFile* file;
  FlightPart part;
};

/// The files of one PX4 or ArduPilot log share their folder and the start or the end of their names.
std::ptrdiff_t likeness(const std::string& first, const std::string& second) {
  return (std::ranges::mismatch(first, second).in1 - first.begin()) +
         (std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first - first.rbegin());
}

/// Of the pieces that hold only power, the one that was logged with this motion.
Piece* partner_of(const Piece& motion, std::vector<Piece>& powers) {
  Piece* best = nullptr;
  std::pair<std::ptrdiff_t, double> best_match{0, 0};
  for (Piece& power : powers) {
    const FlightPart& part = power.part;
    const double overlap = std::min(part.end, motion.part.end) - std::max(part.start, motion.part.start);
    if (overlap <= 0 || (part.number && motion.part.number && part.number != motion.part.number)) continue;
    const std::pair match{likeness(power.file->path.string(), motion.file->path.string()), overlap};
    if (match <= best_match) continue;
    best_match = match;
    best = &power;
  }
  return best;
}

[[noreturn]] void refuse_as_half(const FlightLogFile& file) {
  const bool has_power = file.columns.has_power();
  throw FileError({file.path},
                  fmt::format("no columns give {}, and no other file on the same clock pairs with this one; "
                              "--column QUANTITY=HEADING names a column",
                              has_power ? kMotionAdvice : kPowerAdvice));
}

/// Pieces that each have both motion and power.
std::vector<Piece> whole_pieces(std::vector<FlightLogFile>& files) {
  std::vector<Piece> pieces;
  std::vector<Piece> powers;
  for (FlightLogFile& file : files) {
    for (FlightPart& part : file.parts)
      (file.columns.has_motion() ? pieces : powers).push_back({&file, std::move(part)});
  }
  std::set<const FlightLogFile*> used;
  for (Piece& piece : pieces) {
    if (!piece.file->columns.has_power()) {
      const Piece* partner = partner_of(piece, powers);
      if (partner == nullptr) continue;
      piece.part.flight.power = partner->part.flight.power;
      piece.part.flight.payload.add(partner->part.flight.payload);
      used.insert(partner->file);
    }
    used.insert(piece.file);
  }
  for (const FlightLogFile& file : files) {
    if (!used.contains(&file)) refuse_as_half(file);
  }
  return pieces;
}

bool continues(const Piece& earlier, const Piece& later) {
  const double pause = later.part.start - earlier.part.end;
  return pause >= 0 && later.part.number == earlier.part.number &&
         later.part.flight.motion.in_degrees == earlier.part.flight.motion.in_degrees &&
         (later.part.number || pause <= Series<double>::kLongestGap);
}

std::vector<Piece> joined(std::vector<Piece> pieces) {
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.part.start; });
  std::vector<Piece> flights;
  for (Piece& piece : pieces) {
    const auto earlier =
        std::ranges::find_if(flights, [&](const Piece& flight) { return continues(flight, piece); });
    if (earlier == flights.end()) {
      flights.push_back(std::move(piece));
      continue;
    }
    LoggedFlight& flight = earlier->part.flight;
    const LoggedFlight& rest = piece.part.flight;
    flight.motion.velocity.add(rest.motion.velocity);
    flight.motion.position.add(rest.motion.position);
    flight.power.add(rest.power);
    flight.payload.add(rest.payload);
    earlier->part.end = piece.part.end;
  }
  std::ranges::stable_sort(flights, {},
                           [](const Piece& piece) { return std::pair(piece.part.number, piece.file); });
  return flights;
}

void require_named_columns(const std::vector<LogColumn>& named, const std::vector<FlightLogFile>& files) {
  for (const LogColumn& column : named) {
    const auto reads_it = [&](const FlightLogFile& file) {
      return std::ranges::any_of(file.columns.columns, [&](const std::optional<LogColumn>& read) {
        return read && read->is_called(column.heading);
      });
    };
    if (std::ranges::any_of(files, reads_it)) continue;
    throw InputError(
        fmt::format("--column names {} for {}, but no log has that column together with those that it needs",
                    in_quotes(column.heading), name_of(column.quantity)));
  }
}

}  // namespace

FlightLogs load_flight_logs(const std::vector<std::filesystem::path>& paths, const LogOptions& options) {
  FlightLogs logs;
  std::vector<FlightLogFile> files;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : paths) {
    const FlightLogFile& file = files.emplace_back(read_flight_log(path, options));
    if (!seen.insert(std::filesystem::canonical(path)).second)
      throw FileError({path}, "this log is given twice");
    logs.columns.push_back(file.columns);
    for (const std::string& warning : file.warnings) {
      if (std::ranges::count(logs.warnings, warning) == 0) logs.warnings.push_back(warning);
    }
  }
  require_named_columns(options.columns, files);
  std::map<std::string, int> uses;
  for (Piece& piece : joined(whole_pieces(files))) {
    const std::string name = piece.part.number ? fmt::format("flight {}", *piece.part.number)
                                               : piece.file->path.filename().string();
    const int use = ++uses[name];
    piece.part.flight.name = use == 1 ? name : fmt::format("{} ({})", name, use);
    logs.flights.push_back(std::move(piece.part.flight));
  }
  return logs;
}

}  // namespace wayfield
