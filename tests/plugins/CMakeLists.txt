slalom_add_test(rivals SOURCES reference_test.cpp rivals_test.cpp LIBRARIES slalom_test_harness slalom_workers)
add_dependencies(test_rivals slalom_runtime)

slalom_add_test(proben1 SOURCES proben1_test.cpp)
add_dependencies(test_proben1 slalom)
