enable_language(C)
find_package(CycloneDDS 0.10 REQUIRED)
find_package(Threads REQUIRED)
find_program(IDLC idlc REQUIRED)

# While configuring, so that the lint finds the header in a tree that is not built. ROS 2 sends no XTypes
# information, and -t leaves ours out.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
configure_file(ros_types.idl ${generated}/ros_types.idl COPYONLY)
if(${generated}/ros_types.idl IS_NEWER_THAN ${generated}/ros_types.c)
  execute_process(COMMAND ${IDLC} -t -f case-sensitive -W no-implicit-extensibility ros_types.idl
    WORKING_DIRECTORY ${generated} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.c)
add_library(wayfield_ros2 STATIC ${sources} ${generated}/ros_types.c)
target_include_directories(wayfield_ros2 PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(wayfield_ros2 SYSTEM PRIVATE ${generated})
target_link_libraries(wayfield_ros2
  PUBLIC wayfield::recording wayfield::simulation
  PRIVATE CycloneDDS::ddsc fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
# The linker drops Cyclone unless one of its inline functions is not inlined: see cyclone.h.
set_source_files_properties(cyclone.cpp PROPERTIES
  COMPILE_DEFINITIONS WAYFIELD_CYCLONE_LIBRARY="$<TARGET_SONAME_FILE:CycloneDDS::ddsc>")
