find_package(GDAL CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)

# GDAL's own drivers write the inputs and read the outputs.
wayfield_test_folder(gis wayfield::gis GDAL::GDAL nlohmann_json::nlohmann_json SQLite::SQLite3)
