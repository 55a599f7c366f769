slalom_add_test(check SOURCES check_test.cpp LIBRARIES slalom_test_misfits)
