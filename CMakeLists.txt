cmake_minimum_required(VERSION 3.25)
project(slalom VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Races training algorithms for multilayer perceptrons down the same course")

option(SLALOM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SLALOM_WERROR "Treat warnings as errors" OFF)
option(SLALOM_UNITY "Compile each library as one file, and precompile headers, for a quicker first build" ON)
set(SLALOM_LEVELS "native" CACHE STRING "Instruction sets: native, all, or a list such as baseline;x86-64-v3")
set(SLALOM_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Inside a project that chose no build type, the engine must still be fast.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${SLALOM_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT SLALOM_UNITY)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${SLALOM_WERROR}>:-Werror>)
if(SLALOM_SANITIZE)
  add_compile_options(-fsanitize=${SLALOM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SLALOM_SANITIZE})
endif()

# The build tree has the shape of an installed one.
set(SLALOM_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(SLALOM_LEVELS_DIR ${PROJECT_BINARY_DIR}/lib/slalom)
set(SLALOM_SHARE_DIR ${PROJECT_BINARY_DIR}/share/slalom)

# Libraries are found by their own CMake packages or by pkg-config. Both follow the PATH, so an active conda
# environment comes before the system.
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)

include(core/cmake/levels.cmake)
include(core/cmake/add_trainer.cmake)
slalom_choose_levels(SLALOM_BUILT_LEVELS "${SLALOM_LEVELS}")

# What slalom starts or loads as it runs: the workers and the shipped plugins.
add_custom_target(slalom_runtime)

add_subdirectory(core)
add_subdirectory(plugins)
add_subdirectory(datasets)
add_subdirectory(host)
include(core/cmake/package.cmake)

if(SLALOM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
