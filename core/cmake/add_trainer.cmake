# slalom_add_trainer(NAME SOURCE... [LEVEL level]) builds the plugin NAME.so.
#
# A race is fair only if all trainers are compiled alike. So a plugin is optimised unless a build type says
# otherwise, and uses the instruction set that slalom would use on this machine, unless LEVEL or the
# variable SLALOM_LEVEL names another.
function(slalom_add_trainer name)
  cmake_parse_arguments(PARSE_ARGV 1 trainer "" LEVEL "")
  if(trainer_LEVEL)
    set(level ${trainer_LEVEL})
  elseif(SLALOM_LEVEL)
    set(level ${SLALOM_LEVEL})
  else()
    get_target_property(available slalom::sdk SLALOM_LEVELS)
    slalom_best_level(level ${available})
  endif()

  add_library(${name} MODULE ${trainer_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE slalom::sdk -lm)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                                           VISIBILITY_INLINES_HIDDEN ON DEFINE_SYMBOL "")
  # Neither -f option changes a result. They let loops with square roots and conditions be vectorised.
  target_compile_options(${name} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>" -fno-math-errno -fno-trapping-math)
  target_link_options(${name} PRIVATE LINKER:-z,defs
                      LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/trainer.map)
  slalom_target_level(${name} ${level})
  if(NOT level STREQUAL "baseline")
    # The loader then refuses the plugin on a lesser CPU, where it would crash.
    target_link_options(${name} PRIVATE LINKER:-z,${level})
    # With AVX-512, g++ 12 warns falsely about its own intrinsics.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endfunction()
