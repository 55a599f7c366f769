find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

# Tests are built to compile quickly, not to run quickly.
add_compile_options(-O0)
set(CMAKE_UNITY_BUILD OFF)

add_library(slalom_test_support STATIC support/commands.cpp support/main.cpp support/support.cpp)
target_link_libraries(slalom_test_support PUBLIC slalom_system Boost::unit_test_framework)
target_compile_definitions(slalom_test_support PRIVATE SLALOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                       SLALOM_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Every test reads these headers, so they are compiled once.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(slalom_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(slalom_test_headers PRIVATE slalom_test_support)
target_precompile_headers(slalom_test_headers PRIVATE <algorithm> <boost/test/unit_test.hpp> <filesystem> <fmt/format.h>)

# slalom_add_test(NAME SOURCES ... [LIBRARIES ...] [NEEDS tool]) is one Boost.Test program.
# One that NEEDS a tool, such as a browser, runs only under `ctest -C Full`.
function(slalom_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" NEEDS "SOURCES;LIBRARIES")
  add_executable(test_${name} ${test_SOURCES})
  target_link_libraries(test_${name} PRIVATE slalom_test_support ${test_LIBRARIES})
  target_precompile_headers(test_${name} REUSE_FROM slalom_test_headers)
  if(test_NEEDS)
    add_test(NAME ${name} COMMAND test_${name} CONFIGURATIONS Full)
    set_tests_properties(${name} PROPERTIES LABELS ${test_NEEDS})
  else()
    add_test(NAME ${name} COMMAND test_${name})
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH toolchain)
find_program(SLALOM_TEST_PYTHON python3 HINTS ${toolchain} /usr/bin
             DOC "The interpreter for the tests of trainers in Python")

slalom_add_test(includes SOURCES includes_test.cpp)

foreach(folder bench core plugins datasets fuzz host/workers host/authoring host/store host/study host/analysis
               host/race host/report host/cluster host/cli host/verdicts host/python)
  add_subdirectory(${folder})
endforeach()
