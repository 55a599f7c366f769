find_package(Threads REQUIRED)
pkg_check_modules(dataset_libraries REQUIRED IMPORTED_TARGET zlib libzip libxxhash libutf8proc uchardet)

add_library(slalom_datasets STATIC
  builtins.cpp dataset.cpp hash.cpp machine.cpp model.cpp table.cpp wording.cpp
  prepare/account.cpp prepare/division.cpp prepare/encoding.cpp prepare/frame.cpp prepare/inference.cpp
  prepare/schema.cpp
  read/arrays.cpp read/file.cpp read/npy.cpp read/npz.cpp read/readers.cpp read/spelling.cpp)
target_link_libraries(slalom_datasets PUBLIC slalom_core PRIVATE PkgConfig::dataset_libraries Threads::Threads)

# Only the loops over every cell are worth the compiler's time.
target_compile_options(slalom_datasets PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(table.cpp prepare/encoding.cpp prepare/frame.cpp read/file.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

foreach(file NOTICE.md digits.npz iris.csv wine.csv breast-cancer.csv diabetes.csv penguins.csv)
  configure_file(shipped/${file} ${SLALOM_SHARE_DIR}/data/${file} COPYONLY)
  install(FILES shipped/${file} DESTINATION share/slalom/data)
endforeach()
