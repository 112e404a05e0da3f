#pragma once

#include "wayfield/survey/camera.hpp"

namespace wayfield {

/// The built-in camera of that name, or else the one that a YAML file describes.
/// Throws an InputError that names the file, the line and the rule.
Camera load_camera(const std::string& name_or_path);

}  // namespace wayfield
