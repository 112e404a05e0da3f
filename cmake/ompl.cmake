# Debian's CMake file for OMPL asks for libraries that are never used here.
include_guard(GLOBAL)
find_path(OMPL_HEADERS ompl/config.h PATH_SUFFIXES ompl-1.5 ompl-1.6 ompl-1.7 REQUIRED)
find_library(OMPL_LIBRARY ompl REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
add_library(ompl_peer INTERFACE)
target_include_directories(ompl_peer SYSTEM INTERFACE ${OMPL_HEADERS})
target_link_libraries(ompl_peer INTERFACE ${OMPL_LIBRARY} Eigen3::Eigen)
