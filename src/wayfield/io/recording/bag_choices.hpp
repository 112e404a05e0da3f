#pragma once

#include "wayfield/io/recording/bag_survey.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield {

/// Each takes what the options name, or else what is plainly right, and adds to `warnings` what it passed
/// over. Where there is a real choice, it throws an InputError that lists it.
const ScanTopic& choose_scans(const BagSurvey& survey, const RecordingOptions& options,
                              std::vector<std::string>& warnings);

/// Null if there is none to use.
OdometrySource* choose_odometry(BagSurvey& survey, const ScanTopic& scans, const RecordingOptions& options,
                                std::vector<std::string>& warnings);

}  // namespace wayfield
