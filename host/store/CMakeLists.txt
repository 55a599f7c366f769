find_package(SQLite3 REQUIRED)

# The schema, as a raw string literal.
file(READ schema.sql schema)
file(CONFIGURE OUTPUT schema.sql.inc CONTENT "R\"sql(@schema@)sql\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS schema.sql)

add_library(slalom_store STATIC database.cpp folder.cpp outline.cpp store.cpp)
target_compile_options(slalom_store PRIVATE -O1)
target_include_directories(slalom_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(slalom_store PUBLIC slalom_system PRIVATE SQLite::SQLite3)
