slalom_add_test(check SOURCES check_test.cpp LIBRARIES slalom_test_misfits)

slalom_add_test(authoring SOURCES authoring_test.cpp LIBRARIES slalom_test_misfits)
add_dependencies(test_authoring slalom)
