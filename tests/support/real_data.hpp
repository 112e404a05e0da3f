#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

namespace wayfield {

/// A fixture for tests on real maps and logs, which are too large to ship with the project.
class RealDataTest : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("WAYFIELD_DATA");
    if (folder == nullptr || *folder == '\0')
      GTEST_SKIP() << "WAYFIELD_DATA does not name a folder of real data";
    root_ = folder;
  }

  [[nodiscard]] std::filesystem::path data(const std::filesystem::path& name) const { return root_ / name; }

  /// Sorted, and from any depth.
  [[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                                            std::string_view extension) const {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(data(folder))) {
      if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    EXPECT_FALSE(files.empty()) << "no " << extension << " file in " << data(folder);
    return files;
  }

 private:
  std::filesystem::path root_;
};

}  // namespace wayfield
