# These need NumPy and pandas. `./dev test-python` runs the others here, with PyTorch and optax.

# A sanitized library does not load in a plain interpreter. The same code is tested through the worker program.
if(NOT SLALOM_SANITIZE)
  foreach(name trainers package readme)
    add_test(NAME python_${name} COMMAND ${SLALOM_TEST_PYTHON} -B -m unittest ${name}_test
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(python_${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python TIMEOUT 900)
  endforeach()
endif()
