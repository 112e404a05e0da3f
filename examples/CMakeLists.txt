add_executable(plan_route plan_route.cpp)
target_link_libraries(plan_route PRIVATE wayfield::io)

if(WAYFIELD_TESTS)
  enable_testing()
  add_test(NAME Example.PlansAcrossTheOrchard COMMAND plan_route WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Example.PlansAcrossTheOrchard PROPERTIES PASS_REGULAR_EXPRESSION "^[0-9.]+ m in [0-9.]+ s")
endif()
