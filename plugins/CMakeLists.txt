# Each source file here is one trainer, named after the file.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(CMAKE_UNITY_BUILD OFF)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  foreach(level IN LISTS SLALOM_BUILT_LEVELS)
    slalom_add_trainer(${name}-${level} ${source} LEVEL ${level})
    add_dependencies(slalom_runtime ${name}-${level})
    set_target_properties(${name}-${level} PROPERTIES OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY ${SLALOM_LEVELS_DIR}/${level}/plugins)
    install(TARGETS ${name}-${level} DESTINATION lib/slalom/${level}/plugins)
  endforeach()
endforeach()
