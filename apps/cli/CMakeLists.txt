find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wayfield_cli ${sources})
set_target_properties(wayfield_cli PROPERTIES OUTPUT_NAME wayfield)
target_include_directories(wayfield_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(wayfield_cli PRIVATE WAYFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(wayfield_cli
  PRIVATE wayfield::io wayfield::gis wayfield::recording wayfield::scenario_io wayfield::report
          CLI11::CLI11 fmt::fmt)
