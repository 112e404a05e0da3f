find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each folder of src/wayfield, from the sources in the folder of the same name here.
# They are compiled as one, so their private names must differ.
function(wayfield_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${folder}_test ${sources})
  target_include_directories(${folder}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${folder}_test PRIVATE GTest::gmock GTest::gtest_main fmt::fmt ${ARGN})
  # Most of a test's compile time goes on GoogleTest's templates, and on optimising checks that run once.
  set_target_properties(${folder}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${folder}_test PRIVATE -O1)
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST)
endfunction()

add_test(NAME layering COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)

add_library(vector_target MODULE support/vector_target.cpp)
target_link_libraries(vector_target PRIVATE hwy::hwy)
set_target_properties(vector_target PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_subdirectory(core)
add_subdirectory(maps)
add_subdirectory(planning)
add_subdirectory(planning3d)
add_subdirectory(survey)
add_subdirectory(estimation)
add_subdirectory(control)
add_subdirectory(navigation)
add_subdirectory(simulation)
add_subdirectory(io)
add_subdirectory(recording)
add_subdirectory(gis)
add_subdirectory(report)
add_subdirectory(cli)
add_subdirectory(oracle)
if(WAYFIELD_ROS2)
  add_subdirectory(ros2)
  add_subdirectory(docs)  # The manual describes the whole program.
endif()
if(WAYFIELD_PYTHON)
  add_subdirectory(install)
endif()
