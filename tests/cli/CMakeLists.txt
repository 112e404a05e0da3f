find_package(nlohmann_json REQUIRED)

wayfield_test_folder(cli wayfield::wayfield nlohmann_json::nlohmann_json)
add_dependencies(cli_test wayfield_cli)
target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(cli_test PRIVATE WAYFIELD_PROGRAM="$<TARGET_FILE:wayfield_cli>"
  WAYFIELD_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
