find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
# Not every distribution ships CMake packages for these two.
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

# Apart, so that a robot that reads maps links no database and no decompressors.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wayfield_recording ${sources})
add_library(wayfield::recording ALIAS wayfield_recording)
target_link_libraries(wayfield_recording
  PUBLIC wayfield::io
  PRIVATE fmt::fmt BZip2::BZip2 LibLZMA::LibLZMA SQLite::SQLite3 ZLIB::ZLIB ${LZ4_LIBRARY} ${ZSTD_LIBRARY})
