# Apart, so that a robot that reads maps needs no GDAL.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wayfield_gis ${sources})
add_library(wayfield::gis ALIAS wayfield_gis)
target_link_libraries(wayfield_gis
  PUBLIC wayfield::io wayfield::survey
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json wayfield::recording
          wayfield_system::GeographicLib wayfield_system::minizip ${CMAKE_DL_LIBS})
# GDAL is not linked, but loaded on first use: see gdal.hpp.
target_include_directories(wayfield_gis SYSTEM PRIVATE $<TARGET_PROPERTY:GDAL::GDAL,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(wayfield_gis PRIVATE WAYFIELD_GDAL_LIBRARY="$<TARGET_SONAME_FILE:GDAL::GDAL>")
