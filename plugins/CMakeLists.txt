# Each source file here is one trainer, named after the file.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(CMAKE_UNITY_BUILD OFF)

foreach(level IN LISTS SLALOM_BUILT_LEVELS)
  # Reading Eigen is most of a small plugin's compile time. This empty plugin does it once for all of them.
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  slalom_add_trainer(slalom_headers_${level} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp LEVEL ${level})
  target_precompile_headers(slalom_headers_${level} PRIVATE <slalom/trainer.hpp>)

  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    slalom_add_trainer(${name}-${level} ${source} LEVEL ${level})
    target_precompile_headers(${name}-${level} REUSE_FROM slalom_headers_${level})
    add_dependencies(slalom_runtime ${name}-${level})
    set_target_properties(${name}-${level} PROPERTIES OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY ${SLALOM_LEVELS_DIR}/${level}/plugins)
    install(TARGETS ${name}-${level} DESTINATION lib/slalom/${level}/plugins)
  endforeach()
endforeach()
