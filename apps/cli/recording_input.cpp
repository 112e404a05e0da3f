#include "cli/recording_input.hpp"

#include <utility>

#include "cli/caller.hpp"
#include "cli/console.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/vehicle_file.hpp"

namespace wayfield::cli {
namespace {

void add_if_given(Settings& settings, const std::string& key, const std::string& text) {
  if (text.empty()) {
    settings.add(key, Json());
  } else {
    settings.add_text(key, text);
  }
}

RecordingFacts read_sweeps(const std::filesystem::path& log, const RecordingOptions& options,
                           const std::function<void(const Sweep&)>& take) {
  const auto sweeps = held_input<std::vector<Sweep>>(log);
  if (!sweeps) return read_recording(log, options, take);
  RecordingFacts facts{.format = "arrays"};
  for (const Sweep& sweep : *sweeps) {
    options.on_progress(static_cast<double>(facts.sweeps++) / static_cast<double>(sweeps->size()));
    take(sweep);
    if (sweep.odometry) facts.odometry = "array";
  }
  return facts;
}

}  // namespace

RecordingInput::RecordingInput(RecordingRequest request) : request_(std::move(request)) {
  if (request_.vehicle) request_.options.body = load_vehicle(*request_.vehicle).footprint;
  if (request_.radius) request_.options.body = Footprint::disc(*request_.radius);
}

std::vector<std::filesystem::path> RecordingInput::files() const {
  return {request_.log, request_.vehicle.value_or("")};
}

void RecordingInput::add_to(Settings& settings) const {
  const RecordingOptions& options = request_.options;
  settings.add_text("log", request_.log.string());
  add_if_given(settings, "scan_topic", options.scan_topic);
  add_if_given(settings, "odom_topic", options.odometry_topic);
  settings.add("no_odom", options.ignore_odometry);
  settings.add("mount", options.robot_from_laser ? pose_json(*options.robot_from_laser) : Json());
  settings.add("upside_down", options.upside_down);
  settings.add("height_band_m", Json::list({options.band.low, options.band.high}));
  add_if_given(settings, "vehicle", request_.vehicle.value_or(""));
  if (options.body) add_footprint(settings, *options.body);
}

Recording RecordingInput::read(std::string_view activity,
                               const std::function<void(std::span<const Sweep>)>& take) const {
  constexpr std::size_t kMaxBatchSweeps = 256;
  constexpr std::size_t kMaxBatchBeams = 50'000;
  const Progress progress(activity);
  RecordingOptions options = request_.options;
  options.on_progress = [&](double share) { progress.show_share(share); };

  Recording recording;
  std::vector<Sweep> batch;
  std::size_t beams = 0;
  recording.facts = read_sweeps(request_.log, options, [&](const Sweep& sweep) {
    if (batch.size() == kMaxBatchSweeps || beams >= kMaxBatchBeams) {
      take(std::exchange(batch, {}));
      beams = 0;
    }
    batch.push_back(sweep);
    beams += sweep.beams.size();
    recording.odometry.push_back(sweep.odometry);
  });
  print_warnings(recording.facts.warnings);
  if (batch.empty()) throw FileError({request_.log}, "the recording holds no scans");
  at_place({request_.log}, [&] { take(batch); });
  recording.last_sweep = std::move(batch.back());
  return recording;
}

Settings recording_details(const RecordingFacts& facts) {
  Settings details;
  details.add_text("format", facts.format);
  details.add_text("scans", facts.scan_topic);
  add_if_given(details, "odometry", facts.odometry);
  // A mount worked out from two poses has noise in its last digits.
  const auto to_micro = [](double value) { return std::round(value * 1e6) / 1e6; };
  const auto& [position, heading] = facts.robot_from_laser;
  details.add("mount",
              Json::list({to_micro(position.x), to_micro(position.y), to_micro(to_degrees(heading))}));
  details.add("upside_down", facts.upside_down);
  details.add("body_returns", facts.body_returns);
  details.add("cut_off", facts.cut_off);
  return details;
}

}  // namespace wayfield::cli
