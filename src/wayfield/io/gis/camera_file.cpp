#include "wayfield/io/gis/camera_file.hpp"

#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/yaml_file.hpp"

namespace wayfield {
namespace {

YamlReader millimetres_into(double& metres) {
  return [&metres](const YamlValue& value) {
    number_into(metres, require_positive)(value);
    metres /= 1000;
  };
}

Camera read_camera(const std::filesystem::path& path) {
  Camera camera{.name = path.stem().string()};
  YamlValue::load(path).read_fields({
      {"name", [&](const YamlValue& value) { camera.name = value.text(); }},
      {"sensor_width_mm", millimetres_into(camera.sensor_width), Presence::kRequired},
      // Every data sheet gives it, but with square pixels it follows from the rest.
      {"sensor_height_mm", [](const YamlValue& value) { require_positive(value.name(), value.number()); }},
      {"focal_length_mm", millimetres_into(camera.focal_length), Presence::kRequired},
      {"image_width", integer_into(camera.image_width, require_positive), Presence::kRequired},
      {"image_height", integer_into(camera.image_height, require_positive), Presence::kRequired},
      {"min_interval", number_into(camera.min_interval, require_not_negative)},
  });
  at_place({path}, [&] { camera.validate(); });
  return camera;
}

}  // namespace

Camera load_camera(const std::string& name_or_path) {
  return names_a_file(name_or_path, built_in_camera_names()) ? read_camera(name_or_path)
                                                             : built_in_camera(lower_case(name_or_path));
}

}  // namespace wayfield
