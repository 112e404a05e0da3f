file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wayfield_report ${sources})
add_library(wayfield::report ALIAS wayfield_report)
target_link_libraries(wayfield_report PUBLIC wayfield::wayfield PRIVATE fmt::fmt)
