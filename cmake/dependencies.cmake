# The system libraries that each part of Wayfield needs. The build and the installed package both read this.

set(WAYFIELD_COMPONENTS planning wayfield io survey pilot simulation recording gis scenario_io report)

# Each library's name, and its packages on Debian.
set(WAYFIELD_DEBIAN_PACKAGES
  BZip2=libbz2-dev Ceres=libceres-dev CLI11=libcli11-dev CycloneDDS=cyclonedds-dev CycloneDDS=cyclonedds-tools
  Eigen3=libeigen3-dev fmt=libfmt-dev GDAL=libgdal-dev GeographicLib=libgeographiclib-dev GEOS=libgeos-dev
  hwy=libhwy-dev JPEG=libjpeg-dev LibLZMA=liblzma-dev liblzf=liblzf-dev lz4=liblz4-dev minizip=libminizip-dev
  nlohmann_json=nlohmann-json3-dev PNG=libpng-dev SQLite3=libsqlite3-dev TBB=libtbb-dev Threads=libc6-dev
  yaml-cpp=libyaml-cpp-dev ZLIB=zlib1g-dev zstd=libzstd-dev)

# Sets `result` to the libraries that a program must link to use the components named after it.
function(wayfield_libraries_of result)
  set(algorithms fmt hwy TBB Threads)
  set(of_planning ${algorithms} JPEG liblzf nlohmann_json PNG yaml-cpp)
  set(of_wayfield ${algorithms} Ceres)
  set(of_io ${of_planning} Ceres)
  set(of_survey ${of_wayfield} GEOS)
  set(of_pilot ${of_survey})
  set(of_simulation ${of_survey})
  set(of_recording ${of_io} BZip2 LibLZMA lz4 SQLite3 ZLIB zstd)
  set(of_gis ${of_recording} GEOS GeographicLib minizip)
  set(of_scenario_io ${of_gis})
  set(of_report ${of_io} GEOS)

  set(libraries "")
  foreach(component IN LISTS ARGN)
    list(APPEND libraries ${of_${component}})
  endforeach()
  list(REMOVE_DUPLICATES libraries)
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

function(wayfield_debian_packages_of result)
  list(JOIN ARGN "|" any_library)
  set(packages ${WAYFIELD_DEBIAN_PACKAGES})
  list(FILTER packages INCLUDE REGEX "^(${any_library})=")
  list(TRANSFORM packages REPLACE ".*=" "")
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# Defines wayfield_system::NAME for a library that not every distribution gives a CMake package.
function(wayfield_find_plain_library name header)
  find_library(WAYFIELD_${name}_LIBRARY NAMES ${name} ${ARGN})
  find_path(WAYFIELD_${name}_HEADERS ${header})
  if(NOT WAYFIELD_${name}_LIBRARY OR NOT WAYFIELD_${name}_HEADERS)
    set(${name}_FOUND FALSE PARENT_SCOPE)
    return()
  endif()
  set(${name}_FOUND TRUE PARENT_SCOPE)
  if(NOT TARGET wayfield_system::${name})
    add_library(wayfield_system::${name} UNKNOWN IMPORTED)
    set_target_properties(wayfield_system::${name} PROPERTIES
      IMPORTED_LOCATION ${WAYFIELD_${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${WAYFIELD_${name}_HEADERS})
  endif()
endfunction()

# Finds the libraries named after `complaint`, and sets that to a sentence on all that are missing, or to nothing.
function(wayfield_find_libraries complaint)
  set(missing "")
  foreach(library IN LISTS ARGN)
    if(library STREQUAL "GeographicLib")
      wayfield_find_plain_library(GeographicLib GeographicLib/Config.h Geographic) # Its name before version 2.
    elseif(library STREQUAL "minizip")
      wayfield_find_plain_library(minizip minizip/unzip.h)
    elseif(library MATCHES "^(lz4|zstd)$")
      wayfield_find_plain_library(${library} ${library}.h)
    elseif(library MATCHES "^(Eigen3|GDAL|GEOS)$")
      find_package(${library} QUIET CONFIG)
    else()
      find_package(${library} QUIET)
    endif()
    if(NOT ${library}_FOUND)
      list(APPEND missing ${library})
    endif()
  endforeach()

  set(${complaint} "" PARENT_SCOPE)
  if(missing)
    wayfield_debian_packages_of(packages ${missing})
    list(JOIN missing ", " missing)
    list(JOIN packages " " packages)
    set(${complaint} "Wayfield cannot find ${missing}. On Debian or Ubuntu, run:\n  sudo apt install ${packages}\n"
      PARENT_SCOPE)
  endif()
endfunction()
