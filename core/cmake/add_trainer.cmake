# slalom_add_trainer(NAME SOURCE...) builds the plugin NAME.so.
function(slalom_add_trainer name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE slalom::sdk)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                                           VISIBILITY_INLINES_HIDDEN ON)
  target_link_options(${name} PRIVATE LINKER:-z,defs
                      LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/trainer.map)
endfunction()
