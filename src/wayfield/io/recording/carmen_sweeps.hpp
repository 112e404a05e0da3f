#pragma once

#include <deque>

#include "wayfield/io/recording/carmen_record.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield {

/// Turns one laser's records into sweeps. CARMEN can log each scan in both its old and its new form, so a few
/// records wait here for a twin.
class CarmenSweeps {
 public:
  CarmenSweeps(const RecordingOptions& options, const CarmenLaser& laser, std::function<void(Sweep)> take)
      : options_(options), laser_(laser), take_(std::move(take)) {}

  void add(CarmenRecord record);
  RecordingFacts finish();

 private:
  struct Waiting {
    CarmenRecord record;
    bool twinned = false;
  };

  void release_oldest();
  Pose2 mount_of(const CarmenRecord& record);

  const RecordingOptions& options_;
  const CarmenLaser& laser_;
  std::function<void(Sweep)> take_;
  std::deque<Waiting> waiting_;
  RecordingFacts facts_;
  std::optional<Pose2> first_mount_;
  std::optional<Pose2> first_odometry_;
  bool odometry_changes_ = false;
  bool mount_strays_ = false;
  bool angles_guessed_ = false;
};

}  // namespace wayfield
