# These need only Debian's Python, unlike the tests of the module.
find_program(WAYFIELD_PYTHON3 python3 REQUIRED)
set(python ${WAYFIELD_PYTHON3} -B)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME Manual.References COMMAND ${python} ${here}/check_references.py $<TARGET_FILE:wayfield_cli>)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  set(run ${python} ${here}/run_page.py ${page} $<TARGET_FILE:wayfield_cli>)

  if(text MATCHES "```(sh|yaml|csv)")
    add_test(NAME Manual.${name}.sh COMMAND ${run} sh)
  endif()

  if(text MATCHES "```cpp")
    add_custom_command(OUTPUT ${name}.cpp COMMAND ${python} ${here}/write_cpp.py ${page} ${name}.cpp
      DEPENDS ${page} write_cpp.py manual.py)
    add_executable(manual_${name} ${name}.cpp)
    # It gets only the targets that the page tells its reader to link.
    string(REGEX MATCHALL "wayfield::[a-z_]+" targets "${text}")
    target_link_libraries(manual_${name} PRIVATE ${targets})
    target_compile_options(manual_${name} PRIVATE -O0 -Wno-unused)
    set_target_properties(manual_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME Manual.${name}.cpp COMMAND ${run} cpp $<TARGET_FILE:manual_${name}>)
  endif()

  if(text MATCHES "```python" AND WAYFIELD_PYTHON)
    add_test(NAME Manual.${name}.python COMMAND ${run} python ${Python_EXECUTABLE})
    set_tests_properties(Manual.${name}.python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
  endif()
endforeach()
