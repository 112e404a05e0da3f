#pragma once

#include <gmock/gmock.h>

#include "support/refusal.hpp"
#include "support/temp_folder.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Recorded {
  RecordingFacts facts;
  std::vector<Sweep> sweeps;
};

inline Recorded read_all(const std::filesystem::path& path, const RecordingOptions& options = {}) {
  Recorded recorded;
  recorded.facts =
      read_recording(path, options, [&](const Sweep& sweep) { recorded.sweeps.push_back(sweep); });
  EXPECT_EQ(recorded.facts.sweeps, recorded.sweeps.size());
  return recorded;
}

inline testing::AssertionResult is_near(Vec2 point, Vec2 expected, double tolerance = 1e-4) {
  if (distance(point, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << point.x << ", " << point.y << " is not " << expected.x << ", "
                                     << expected.y;
}

class RecordingTest : public testing::Test {
 protected:
  /// The file has no extension, as its content alone says what it is.
  [[nodiscard]] Recorded read(std::string_view bytes, const RecordingOptions& options = {}) const {
    return read_all(folder.write("log", bytes), options);
  }
  [[nodiscard]] std::string refusal(std::string_view bytes, const RecordingOptions& options = {}) const {
    return refusal_of([&] { return read(bytes, options); });
  }

  TempFolder folder;
};

}  // namespace wayfield
