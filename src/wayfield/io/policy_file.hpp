#pragma once

#include <filesystem>
#include <string>

#include "wayfield/control/policy.hpp"

namespace wayfield {

/// The text of a policy file, which load_policy reads back to the same bits. docs/formats.md has the keys.
std::string policy_json(const Policy& policy);

/// Throws an InputError that names the file, the line and the rule.
Policy load_policy(const std::filesystem::path& path);

}  // namespace wayfield
