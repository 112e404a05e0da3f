find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each folder of src/wayfield, from the sources in the folder of the same name here.
function(wayfield_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${folder}_test ${sources})
  target_include_directories(${folder}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${folder}_test PRIVATE GTest::gmock GTest::gtest_main fmt::fmt ${ARGN})
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(core)
add_subdirectory(maps)
add_subdirectory(planning)
add_subdirectory(io)
add_subdirectory(report)
add_subdirectory(cli)
