# Writes OUTPUT, a C++ source that defines wayfield::web_file() from the text of FILES.
# Run as: cmake -DOUTPUT=... -DFILES=... -P embed_web_files.cmake

set(source "#include \"wayfield/report/web_file.hpp\"\n\n#include \"wayfield/core/error.hpp\"\n\n")
string(APPEND source "std::string_view wayfield::web_file(std::string_view name) {\n")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" text)
  string(APPEND source "  if (name == \"${name}\") return R\"web_file(${text})web_file\";\n")
endforeach()
string(APPEND source "  abort_on_bug(\"the web file exists\", __FILE__, __LINE__);\n}\n")
file(WRITE "${OUTPUT}" "${source}")
