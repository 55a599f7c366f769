slalom_add_trainer(misfit misfit.cpp LEVEL baseline)
target_link_libraries(misfit PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(misfit PRIVATE -O0 -fno-sanitize=all)

add_library(slalom_test_misfits STATIC misfits.cpp)
target_compile_definitions(slalom_test_misfits PRIVATE SLALOM_MISFIT="$<TARGET_FILE:misfit>")
target_link_libraries(slalom_test_misfits PUBLIC slalom_authoring)
add_dependencies(slalom_test_misfits misfit slalom_runtime)

slalom_add_test(workers SOURCES catalogue_test.cpp pool_test.cpp LIBRARIES slalom_test_misfits)
