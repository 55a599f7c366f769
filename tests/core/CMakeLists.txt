# The tests are compiled once, and linked with the engine of each level that this CPU can run.
add_library(core_tests OBJECT budget_test.cpp calls_test.cpp passes_test.cpp run_test.cpp slow_network.cpp
                              sparse_test.cpp trajectories_test.cpp)
target_link_libraries(core_tests PRIVATE slalom_test_support)

slalom_best_level(best ${SLALOM_BUILT_LEVELS})
foreach(level IN LISTS SLALOM_BUILT_LEVELS)
  slalom_best_level(runnable baseline ${level})
  if(NOT runnable STREQUAL level)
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
