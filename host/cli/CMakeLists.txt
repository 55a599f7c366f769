add_executable(slalom
  main.cpp affinity.cpp arguments.cpp commands.cpp console.cpp networks.cpp planning.cpp progress.cpp publish.cpp
  check.cpp
  complete.cpp
  data.cpp
  help.cpp
  list.cpp
  merge.cpp
  new.cpp
  predict.cpp
  report.cpp
  run.cpp
  submit.cpp
)
target_compile_options(slalom PRIVATE -O1)
target_link_libraries(slalom PRIVATE slalom_authoring slalom_cluster slalom_report Boost::program_options)
set_target_properties(slalom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SLALOM_BIN_DIR})
add_dependencies(slalom slalom_runtime)

add_custom_command(TARGET slalom POST_BUILD COMMAND slalom help --format man > slalom.1 BYPRODUCTS slalom.1)
install(TARGETS slalom DESTINATION bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/slalom.1 DESTINATION share/man/man1)
install(FILES slalom.bash DESTINATION share/bash-completion/completions RENAME slalom)

file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/studies/*.toml)
foreach(study IN LISTS studies)
  cmake_path(GET study FILENAME name)
  configure_file(${study} ${SLALOM_SHARE_DIR}/studies/${name} COPYONLY)
endforeach()
install(FILES ${studies} DESTINATION share/slalom/studies)
