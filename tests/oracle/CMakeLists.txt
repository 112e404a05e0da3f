# The oracles are the benchmarks' baselines, and OMPL.
include(${PROJECT_SOURCE_DIR}/cmake/ompl.cmake)
set(bench ${PROJECT_SOURCE_DIR}/bench)
wayfield_test_folder(oracle wayfield::wayfield hwy::hwy ompl_peer)
target_sources(oracle_test PRIVATE
  ${bench}/baselines/scalar_dwa.cpp ${bench}/measure/dwa_agreement.cpp ${bench}/workloads/dwa_scenes.cpp)
target_include_directories(oracle_test PRIVATE ${PROJECT_SOURCE_DIR})
