#include <png.h>

#include <iomanip>
#include <map>

#include "io/file_test.hpp"
#include "support/real_data.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/query_file.hpp"

namespace wayfield {
namespace {

namespace fs = std::filesystem;

/// The plain readers here share no code with Wayfield's, and know only the forms that the real files have.
std::map<std::string, std::string> keys_of(const fs::path& path) {
  std::map<std::string, std::string> keys;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::string key;
    std::istringstream(line) >> key >> std::quoted(keys[line.substr(0, line.find(':'))]);
  }
  return keys;
}

/// RGBA, from the top row down.
std::vector<std::uint8_t> png_pixels(const fs::path& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_TRUE(png_image_begin_read_from_file(&image, path.c_str()));
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  return pixels;
}

std::vector<std::uint8_t> pgm_pixels(const fs::path& path) {
  std::istringstream file(content_of(path));
  std::vector<std::string> header;
  for (std::string word; header.size() < 4 && file >> word;) {
    if (word.front() == '#') {
      std::getline(file, word);
    } else {
      header.push_back(word);
    }
  }
  file.get();
  std::vector<std::uint8_t> pixels(4 * std::stoul(header.at(1)) * std::stoul(header.at(2)), 255);
  const int maxval = std::stoi(header.at(3));
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    int grey = 0;
    if (header[0] == "P2") {
      file >> grey;
    } else {
      grey = file.get();
    }
    std::fill_n(&pixels[i], 3, 255 * grey / maxval);
  }
  return pixels;
}

using RealFiles = RealDataTest;

TEST_F(RealFiles, RosMapsAgreeWithAPlainReading) {
  for (const fs::path& path : files_in("ros_maps", ".yaml")) {
    auto keys = keys_of(path);
    const fs::path image = path.parent_path() / keys["image"];
    const auto pixels = image.extension() == ".png" ? png_pixels(image) : pgm_pixels(image);
    const bool negate = keys["negate"] == "1";
    const bool trinary = keys["mode"] != "scale";
    const double occupied = std::stod(keys["occupied_thresh"]);
    const double free = std::stod(keys["free_thresh"]);

    const OccupancyGrid map = load_map(path);
    ASSERT_EQ(pixels.size(), 4U * map.width() * map.height()) << path;
    EXPECT_EQ(map.frame().resolution(), std::stod(keys["resolution"])) << path;
    int differences = 0;
    const std::uint8_t* pixel = pixels.data();
    for (const std::string& row : drawing_of(map)) {
      for (const char cell : row) {
        const int grey = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) / 1000;
        const double chance = negate ? grey / 255.0 : 1 - grey / 255.0;
        char expected = chance <= free ? '.' : '?';
        if (chance >= occupied) expected = '#';
        if (pixel[3] < 255 || (trinary && grey == 205)) expected = '?';
        differences += static_cast<int>(cell != expected);
        pixel += 4;
      }
    }
    EXPECT_EQ(differences, 0) << path;
  }
}

TEST_F(RealFiles, OneMapIsTheSameInThreeFormats) {
  const TempFolder folder;
  const auto drawing = [&](const std::string& extension) {
    const fs::path image = fs::absolute(data("ros_maps/nav2/testmap" + extension));
    return drawing_of(load_map(
        folder.write("map.yaml",
                     "{resolution: 1, origin: [0, 0, 0], occupied_thresh: 0.65, free_thresh: 0.2, negate: 0, "
                     "image: '" +
                         image.string() + "'}")));
  };
  EXPECT_EQ(drawing(".bmp"), drawing(".png"));
  EXPECT_EQ(drawing(".pgm"), drawing(".png"));
}

TEST_F(RealFiles, EveryMovingAiQueryJoinsFreeCells) {
  for (const fs::path& path : files_in("movingai", ".scen")) {
    const OccupancyGrid map = load_map(fs::path(path).replace_extension());
    const std::vector<Query> queries = load_queries(path);
    EXPECT_EQ(std::ssize(queries), std::ranges::count(content_of(path), '\t') / 8) << path;
    for (const Query& query : queries) {
      ASSERT_EQ(map[cell_at(query.start.position())], Occupancy::kFree) << path;
      ASSERT_EQ(map[cell_at(query.goal.position())], Occupancy::kFree) << path;
    }
  }
}

}  // namespace
}  // namespace wayfield
