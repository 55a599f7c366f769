foreach(stage workers authoring store study analysis report cluster cli)
  add_subdirectory(${stage})
endforeach()
