cmake_minimum_required(VERSION 3.22)
project(wayfield VERSION 0.1.0 LANGUAGES CXX)

option(WAYFIELD_TESTS "Build the tests" OFF)
option(WAYFIELD_BENCH "Build the benchmarks, which need OMPL, OpenCV, CHOLMOD and Ipopt" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Without contraction, a route has the same bits on processors with and without fused multiply-add.
add_compile_options(-Wall -Wextra -Wshadow -fno-math-errno -ffp-contract=off)

find_package(Ceres REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(src/wayfield)
add_subdirectory(apps/cli)
add_subdirectory(examples)
if(WAYFIELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WAYFIELD_BENCH)
  add_subdirectory(bench)
endif()
