# Run by cpack. GDAL and Cyclone DDS are loaded on first use, so dpkg-shlibdeps cannot see them.
set(packages "")
foreach(library ${CPACK_WAYFIELD_GDAL_LIBRARY} ${CPACK_WAYFIELD_CYCLONE_LIBRARY})
  execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  list(APPEND packages ${package})
endforeach()
list(JOIN packages ", " CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS)
list(GET packages 0 CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS)
