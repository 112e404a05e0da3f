# The oracles are the benchmarks' baselines. These few need neither OMPL nor OpenCV.
set(bench ${PROJECT_SOURCE_DIR}/bench)
wayfield_test_folder(oracle wayfield::wayfield hwy::hwy)
target_sources(oracle_test PRIVATE
  ${bench}/baselines/scalar_dwa.cpp ${bench}/measure/dwa_agreement.cpp ${bench}/workloads/dwa_scenes.cpp)
target_include_directories(oracle_test PRIVATE ${PROJECT_SOURCE_DIR})
