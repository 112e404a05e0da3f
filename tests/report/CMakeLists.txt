find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

wayfield_test_folder(report wayfield::report nlohmann_json::nlohmann_json PNG::PNG)
