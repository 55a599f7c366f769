find_package(nlohmann_json REQUIRED)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)

add_library(slalom_test_datasets STATIC support.cpp)
target_link_libraries(slalom_test_datasets PUBLIC slalom_datasets slalom_test_support)

slalom_add_test(datasets
  SOURCES csv_test.cpp formats_test.cpp guesses_test.cpp leaks_test.cpp limits_test.cpp preparation_test.cpp
          sparse_test.cpp speech_test.cpp workbook_test.cpp
  LIBRARIES slalom_test_datasets PkgConfig::zlib)
slalom_add_test(data_commands
  SOURCES commands_test.cpp model_format_test.cpp new_files_test.cpp sparse_commands_test.cpp
  LIBRARIES slalom_test_datasets slalom_test_misfits)
add_dependencies(test_data_commands slalom)
slalom_add_test(outside_files SOURCES outside_test.cpp LIBRARIES slalom_test_datasets nlohmann_json::nlohmann_json)
