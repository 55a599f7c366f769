pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.35)

# The migrations in their order, as a list of raw string literals.
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
list(SORT migrations COMPARE NATURAL)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
set(literals "")
foreach(file IN LISTS migrations)
  file(READ ${file} script)
  string(APPEND literals "R\"sql(${script})sql\",\n")
endforeach()
file(CONFIGURE OUTPUT migrations.inc CONTENT "@literals@" @ONLY)

add_library(slalom_store STATIC database.cpp folder.cpp format.cpp run_rows.cpp snapshot.cpp store.cpp study_record.cpp)
target_compile_options(slalom_store PRIVATE -O1)
target_include_directories(slalom_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(slalom_store PUBLIC slalom_system PRIVATE PkgConfig::sqlite)
