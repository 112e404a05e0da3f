#include "wayfield/io/recording/recording.hpp"

#include <fmt/core.h>

#include "wayfield/estimation/body_filter.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/recording/bag_sweeps.hpp"
#include "wayfield/io/recording/carmen_log.hpp"

namespace wayfield {
namespace {

void validate(const RecordingOptions& options) {
  require_finite("the height band's low end", options.band.low);
  require_finite("the height band's high end", options.band.high);
  if (options.band.low >= options.band.high) {
    throw InputError(fmt::format("the height band is {} to {}, but its low end must be below its high end",
                                 options.band.low, options.band.high));
  }
  if (const auto& mount = options.robot_from_laser) {
    require_within("the mount's x", mount->position.x, -100, 100);
    require_within("the mount's y", mount->position.y, -100, 100);
    require_finite("the mount's heading", mount->heading);
  }
}

/// Never steps back, even where a file is read again.
Progress rising(const Progress& progress) {
  if (!progress) return {};
  return [&progress, reached = std::make_shared<double>(0)](double share) {
    if (share > *reached) progress(*reached = share);
  };
}

}  // namespace

RecordingFacts read_recording(const std::filesystem::path& path, const RecordingOptions& options,
                              const std::function<void(const Sweep&)>& take) {
  validate(options);
  RecordingOptions reading = options;
  reading.on_progress = rising(options.on_progress);
  std::size_t sweeps = 0;
  BodyFilter filter(options.body, take);
  const auto add = [&](Sweep sweep) {
    ++sweeps;
    filter.add(std::move(sweep));
  };
  RecordingFacts facts = at_place({path}, [&] {
    std::optional<Bag> bag = Bag::open(path);
    return bag ? read_bag_sweeps(*bag, reading, add) : read_carmen_log(path, reading, add);
  });
  filter.finish();
  if (reading.on_progress) reading.on_progress(1);
  facts.sweeps = sweeps;
  facts.body_returns = filter.dropped();
  return facts;
}

}  // namespace wayfield
