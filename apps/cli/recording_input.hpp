#pragma once

#include "cli/settings.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield::cli {

/// The flags that `wayfield map` and `wayfield localize` share.
struct RecordingRequest {
  std::filesystem::path log;
  RecordingOptions options;
  std::optional<std::string> vehicle;
  std::optional<double> radius;
};

/// What is kept of a recording once it has been read. It had at least one scan.
struct Recording {
  RecordingFacts facts{};
  std::vector<std::optional<Pose2>> odometry{};  ///< For each scan.
  Sweep last_sweep{};
};

/// The recording that a command was given, and how to read it.
class RecordingInput {
 public:
  /// Throws InputError on a bad vehicle.
  explicit RecordingInput(RecordingRequest request);

  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  void add_to(Settings& settings) const;

  /// Hands the sweeps to `take` a batch at a time. Shows progress under `activity`, and prints any warnings.
  Recording read(std::string_view activity, const std::function<void(std::span<const Sweep>)>& take) const;

 private:
  RecordingRequest request_;
};

/// How the recording was understood.
Settings recording_details(const RecordingFacts& facts);

}  // namespace wayfield::cli
