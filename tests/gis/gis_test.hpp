#pragma once

#include <cpl_string.h>
#include <fmt/format.h>
#include <gdal.h>
#include <gdal_utils.h>
#include <gmock/gmock.h>

#include "support/refusal.hpp"
#include "support/temp_folder.hpp"
#include "wayfield/io/gis/site_file.hpp"

namespace wayfield {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

/// A hundredth of a degree each way. At this latitude, those are 717.0 m east and 1112.3 m north.
inline constexpr const char* kField = "[[8,49.995],[8.01,49.995],[8.01,50.005],[8,50.005],[8,49.995]]";
inline constexpr double kFieldSize = 716.96 * 1112.29;
inline constexpr LatLon kFieldCentre{50, 8.005};

inline std::string polygon_json(std::string_view rings) {
  return fmt::format(R"({{"type":"Polygon","coordinates":[{}]}})", rings);
}

inline std::string box_json(double west, double south, double east, double north) {
  return polygon_json(
      fmt::format("[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}],[{0},{1}]]", west, south, east, north));
}

inline std::string collection_json(const std::vector<std::string>& geometries) {
  return fmt::format(R"({{"type":"FeatureCollection","features":[{{"type":"Feature","geometry":{}}}]}})",
                     fmt::join(geometries, R"(},{"type":"Feature","geometry":)"));
}

inline bool covers(const Area& area, Vec2 point) {
  return std::ranges::any_of(area, [&](const Region& region) { return contains(region, point); });
}

inline Dataset open_vectors(const std::filesystem::path& path) {
  GDALAllRegister();
  return {GDALOpenEx(path.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr), GDALClose};
}

class GisTest : public testing::Test {
 protected:
  GisTest() { GDALAllRegister(); }

  Site site_of(std::string_view text, std::optional<int> feature = {}) {
    return load_site(folder.write("site", text), feature);
  }
  std::string refused(std::string_view text, std::optional<int> feature = {}) {
    return refusal_of([&] { site_of(text, feature); });
  }
  Fences zones_of(std::string_view text) { return load_no_fly(folder.write("zones", text), frame); }

  /// As ogr2ogr does.
  std::filesystem::path converted(const std::filesystem::path& source, const std::string& name,
                                  const std::string& flags = "") {
    const Dataset from = open_vectors(source);
    GDALDatasetH handle = from.get();
    GDALVectorTranslateOptions* options =
        GDALVectorTranslateOptionsNew(CPLStringList(CSLTokenizeString(flags.c_str())).List(), nullptr);
    const Dataset to(GDALVectorTranslate((folder / name).c_str(), nullptr, 1, &handle, options, nullptr),
                     GDALClose);
    GDALVectorTranslateOptionsFree(options);
    EXPECT_TRUE(to) << name;
    return folder / name;
  }

  /// Adds the files of the folder to an archive, under a prefix.
  std::filesystem::path zipped(const std::string& archive, const std::string& prefix,
                               const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      const std::string entry = fmt::format("/vsizip/{}/{}{}", (folder / archive).string(), prefix, name);
      const std::string bytes = content_of(folder / name);
      VSILFILE* file = VSIFOpenL(entry.c_str(), "wb");
      EXPECT_EQ(VSIFWriteL(bytes.data(), 1, bytes.size(), file), bytes.size());
      EXPECT_EQ(VSIFCloseL(file), 0);
    }
    return folder / archive;
  }

  TempFolder folder;
  LocalFrame frame{kFieldCentre};
};

}  // namespace wayfield
