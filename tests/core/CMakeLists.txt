# The tests are compiled once, and linked with the engine of each level that this CPU can run.
add_library(core_tests OBJECT budget_test.cpp calls_test.cpp passes_test.cpp run_test.cpp slow_network.cpp
                              sparse_test.cpp trajectories_test.cpp)
target_link_libraries(core_tests PRIVATE slalom_test_support)
target_precompile_headers(core_tests REUSE_FROM slalom_test_headers)

slalom_best_level(best ${SLALOM_BUILT_LEVELS})
foreach(level baseline x86-64-v3 x86-64-v4)
  slalom_best_level(runnable baseline ${level})
  if(NOT runnable STREQUAL level)
    add_test(NAME core_${level} COMMAND ${CMAKE_COMMAND} -E echo "this CPU cannot run ${level}")
    set_tests_properties(core_${level} PROPERTIES SKIP_REGULAR_EXPRESSION "cannot run")
    continue()
  elseif(NOT level IN_LIST SLALOM_BUILT_LEVELS)
    continue()
  endif()
  add_library(slalom_test_harness_${level} STATIC harness.cpp)
  target_link_libraries(slalom_test_harness_${level} PUBLIC slalom_engine_${level} ${CMAKE_DL_LIBS})
  target_compile_definitions(slalom_test_harness_${level} PRIVATE
                             SLALOM_PLUGIN_DIR="${SLALOM_LEVELS_DIR}/${level}/plugins"
                             SLALOM_TRIAL_DIR="${PROJECT_BINARY_DIR}/tests/plugins")
  slalom_add_test(core_${level} LIBRARIES core_tests slalom_test_harness_${level})
endforeach()

add_library(slalom_test_harness ALIAS slalom_test_harness_${best})
