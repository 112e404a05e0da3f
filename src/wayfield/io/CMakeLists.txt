find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(yaml-cpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wayfield_io ${sources})
add_library(wayfield::io ALIAS wayfield_io)
# yaml-cpp's target gained its namespace in version 0.8.
target_link_libraries(wayfield_io
  PUBLIC wayfield::wayfield
  PRIVATE fmt::fmt JPEG::JPEG nlohmann_json::nlohmann_json PNG::PNG
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
