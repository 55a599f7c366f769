pkg_check_modules(dataset_libraries REQUIRED IMPORTED_TARGET zlib libzip expat uchardet libutf8proc sndfile soxr)
# conda-forge's matio.pc asks for an hdf5.pc that it does not have, so matio is looked for beside the others.
find_library(MATIO_LIBRARY matio HINTS ${dataset_libraries_LIBRARY_DIRS} REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
find_package(simdjson REQUIRED)

add_library(slalom_datasets STATIC
  builtins.cpp dataset.cpp inspection.cpp model.cpp prediction.cpp
  guess/dialect.cpp guess/judge.cpp guess/labels.cpp guess/layout.cpp guess/leaks.cpp guess/notation.cpp
  guess/roles.cpp
  prepare/account.cpp prepare/clusters.cpp prepare/division.cpp prepare/drawing.cpp prepare/encoding.cpp
  prepare/fields.cpp prepare/frame.cpp prepare/history.cpp prepare/listing.cpp prepare/loaded.cpp
  prepare/roles.cpp prepare/scaling.cpp
  read/arff.cpp read/arrays.cpp read/csv.cpp read/date_pattern.cpp read/decoding.cpp read/file.cpp read/grid.cpp
  read/mat.cpp read/npy.cpp read/npz.cpp read/numeric.cpp read/other_formats.cpp read/readers.cpp
  read/recordings.cpp read/sparse_matrix.cpp read/workbook.cpp read/xlsx.cpp read/xml.cpp read/zip.cpp
  speech/zcpa.cpp table/schema.cpp table/spelling.cpp table/table.cpp table/values.cpp
  text/cells.cpp text/scanner.cpp)
target_link_libraries(slalom_datasets PUBLIC slalom_core
                      PRIVATE PkgConfig::dataset_libraries ${MATIO_LIBRARY} FastFloat::fast_float Iconv::Iconv
                              simdjson::simdjson)

# Only the loops over every cell are worth the compiler's time.
target_compile_options(slalom_datasets PRIVATE  $<$<CONFIG:Release>:-O1>)
set_source_files_properties(table/table.cpp table/values.cpp prepare/clusters.cpp prepare/encoding.cpp
                            prepare/frame.cpp prepare/scaling.cpp
                            read/file.cpp read/grid.cpp text/scanner.cpp speech/zcpa.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

file(GLOB_RECURSE shipped RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shipped CONFIGURE_DEPENDS shipped/*)
list(FILTER shipped EXCLUDE REGEX "\\.py$")
foreach(file ${shipped})
  configure_file(shipped/${file} ${SLALOM_SHARE_DIR}/data/${file} COPYONLY)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES shipped/${file} DESTINATION share/slalom/data/${folder})
endforeach()
