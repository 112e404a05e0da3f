#include "wayfield/io/recording/recording.hpp"

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/recording/carmen_log.hpp"

namespace wayfield {

RecordingFacts read_recording(const std::filesystem::path& path, const RecordingOptions& options,
                              const std::function<void(const Sweep&)>& take) {
  std::size_t sweeps = 0;
  RecordingFacts facts = at_place({path}, [&] {
    return read_carmen_log(path, options, [&](const Sweep& sweep) {
      ++sweeps;
      take(sweep);
    });
  });
  facts.sweeps = sweeps;
  return facts;
}

}  // namespace wayfield
