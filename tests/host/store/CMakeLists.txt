slalom_add_test(store SOURCES store_test.cpp format_2_test.cpp LIBRARIES slalom_store)
add_dependencies(test_store slalom)
