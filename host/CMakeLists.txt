foreach(stage workers store study analysis report cluster cli)
  add_subdirectory(${stage})
endforeach()
