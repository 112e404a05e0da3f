# Fails if a folder includes from its own row or one above: cmake -DROOT=CHECKOUT -P layering.cmake
cmake_minimum_required(VERSION 3.22)

# From the bottom up. Each folder is named as its headers are included.
set(rows
  "wayfield/core"
  "wayfield/maps"
  "wayfield/planning"
  "wayfield/survey wayfield/control wayfield/estimation"
  "wayfield/navigation"
  "wayfield/simulation"
  "wayfield/io"
  "wayfield/report"
  "ros2"
  "cli"
  "bindings")
set(first_with_files "wayfield/io")
set(file_headers "<(filesystem|fstream|iostream|yaml-cpp/|nlohmann/|gdal|sqlite3|dds/)")

file(GLOB unplaced LIST_DIRECTORIES true ${ROOT}/src/wayfield/* ${ROOT}/apps/*)
list(FILTER unplaced EXCLUDE REGEX "CMakeLists.txt$")
set(below "")
foreach(row IN LISTS rows)
  separate_arguments(row)
  foreach(folder IN LISTS row)
    file(GLOB_RECURSE sources ${ROOT}/src/${folder}/*.?pp ${ROOT}/apps/${folder}/*.?pp ${ROOT}/python/${folder}/*.?pp)
    if(NOT sources)
      message(SEND_ERROR "${folder} has no sources")
    endif()
    list(REMOVE_ITEM unplaced ${ROOT}/src/${folder} ${ROOT}/apps/${folder})
    string(JOIN "|" allowed ${below} ${folder})
    foreach(source IN LISTS sources)
      file(STRINGS ${source} includes REGEX "^# *include")
      foreach(line IN LISTS includes)
        if(line MATCHES "\"[^\"]*/|<wayfield/" AND NOT line MATCHES "\"(${allowed})/[^.]")
          message(SEND_ERROR "${source}: ${line} is not from a row below ${folder}")
        elseif(line MATCHES "${file_headers}" AND NOT first_with_files MATCHES "^(${allowed})$")
          message(SEND_ERROR "${source}: ${line} is for files, which an algorithm does not know")
        endif()
      endforeach()
    endforeach()
  endforeach()
  list(APPEND below ${row})
endforeach()
if(unplaced)
  message(SEND_ERROR "These have no row: ${unplaced}")
endif()
