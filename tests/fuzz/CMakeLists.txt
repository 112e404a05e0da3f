# Always declared, so that it is linted, but only `make fuzz` builds it.
add_executable(wayfield_fuzz EXCLUDE_FROM_ALL main.cpp made_seeds.cpp readers.cpp)
target_include_directories(wayfield_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(wayfield_fuzz PRIVATE WAYFIELD_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(wayfield_fuzz PRIVATE wayfield::recording wayfield::scenario_io fmt::fmt BZip2::BZip2
  JPEG::JPEG LibLZMA::LibLZMA SQLite::SQLite3 ZLIB::ZLIB wayfield_system::lz4 wayfield_system::zstd)
if(NOT WAYFIELD_FUZZ)
  return()
endif()

file(GLOB flag_readers ${PROJECT_SOURCE_DIR}/apps/cli/flag_*.cpp ${PROJECT_SOURCE_DIR}/apps/cli/survey_values.cpp)
target_sources(wayfield_fuzz PRIVATE ../io/image_encoders.cpp ../recording/bag_writer.cpp ${flag_readers})

# Only the readers, and the maps that they fill, are instrumented.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link -fno-sanitize-recover=all)
set(checks ${sanitizers} -fno-sanitize=vptr,function -gline-tables-only -D_GLIBCXX_ASSERTIONS)
foreach(library io gis recording scenario_io)
  target_compile_options(wayfield_${library} PRIVATE ${checks})
endforeach()
file(GLOB maps ${PROJECT_SOURCE_DIR}/src/wayfield/maps/*.cpp)
list(FILTER maps INCLUDE REGEX "(_grid|point_[a-z]*|_voxels|voxel_side)\\.cpp$")
set_source_files_properties(${maps} TARGET_DIRECTORY wayfield PROPERTIES COMPILE_OPTIONS "${checks}")
set_source_files_properties(${flag_readers} PROPERTIES COMPILE_OPTIONS "${checks}")

execute_process(
  COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
  OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
target_link_libraries(wayfield_fuzz PRIVATE ${libfuzzer} ${sanitizers})
