find_package(Threads REQUIRED)

# What slalom and its workers both use.
add_library(slalom_protocol STATIC installation.cpp protocol.cpp)
target_compile_definitions(slalom_protocol PUBLIC BOOST_DLL_USE_STD_FS)
target_compile_options(slalom_protocol PRIVATE -O1)
target_link_libraries(slalom_protocol PUBLIC slalom_system ${CMAKE_DL_LIBS})

add_library(slalom_workers STATIC catalogue.cpp pool.cpp process.cpp python.cpp shared_split.cpp standby.cpp watch.cpp worker.cpp)
target_compile_options(slalom_workers PRIVATE -O1)
target_link_libraries(slalom_workers PUBLIC slalom_protocol slalom_datasets PRIVATE Threads::Threads)

# The worker's own code is the same at every level; only the engine differs.
add_library(slalom_worker_program OBJECT program/plugin.cpp program/work.cpp)
target_compile_options(slalom_worker_program PRIVATE -O1)
target_link_libraries(slalom_worker_program PUBLIC slalom_protocol)

add_library(slalom_worker_main OBJECT program/main.cpp)
add_library(slalom_worker_exports OBJECT program/library.cpp)
target_link_libraries(slalom_worker_main PRIVATE slalom_protocol)
target_link_libraries(slalom_worker_exports PRIVATE slalom_protocol)

# The same objects are linked twice: as a program, and as a library that Python loads.
list(TRANSFORM SLALOM_BUILT_LEVELS PREPEND slalom_engine_ OUTPUT_VARIABLE engines)
foreach(target slalom_core slalom_system slalom_protocol slalom_worker_program slalom_worker_exports ${engines})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endforeach()
set_target_properties(${engines} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

foreach(level IN LISTS SLALOM_BUILT_LEVELS)
  add_library(slalom_worker_library_${level} MODULE)
  target_link_libraries(slalom_worker_library_${level}
                        PRIVATE slalom_worker_exports slalom_worker_program slalom_engine_${level})
  target_link_options(slalom_worker_library_${level}
                      PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/program/library.map)
  set_target_properties(slalom_worker_library_${level} PROPERTIES OUTPUT_NAME slalom-worker PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${SLALOM_LEVELS_DIR}/${level})

  add_executable(slalom_worker_${level})
  target_link_libraries(slalom_worker_${level} PRIVATE slalom_worker_main slalom_worker_program slalom_engine_${level})
  set_target_properties(slalom_worker_${level} PROPERTIES OUTPUT_NAME slalom-worker
                        RUNTIME_OUTPUT_DIRECTORY ${SLALOM_LEVELS_DIR}/${level})
  add_dependencies(slalom_runtime slalom_worker_${level} slalom_worker_library_${level})
  install(TARGETS slalom_worker_${level} slalom_worker_library_${level} DESTINATION lib/slalom/${level})
endforeach()
