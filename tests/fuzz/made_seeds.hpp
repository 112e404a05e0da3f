#pragma once

#include <string>
#include <vector>

// Small, valid inputs, in the forms that the project's own files lack.

namespace wayfield {

std::vector<std::string> netpbm_seeds();
std::vector<std::string> image_seeds();
std::vector<std::string> pcd_seeds();
std::vector<std::string> ply_seeds();
std::vector<std::string> octomap_seeds();
std::vector<std::string> flight_log_seeds();
std::vector<std::string> carmen_seeds();
std::vector<std::string> mcap_seeds();
std::vector<std::string> sqlite_seeds();
std::vector<std::string> package_seeds();
std::vector<std::string> policy_seeds();
std::vector<std::string> flag_seeds();

}  // namespace wayfield
