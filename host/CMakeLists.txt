foreach(stage system workers authoring store study analysis report cluster cli)
  add_subdirectory(${stage})
endforeach()
