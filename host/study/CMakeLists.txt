find_package(tomlplusplus REQUIRED)

add_library(slalom_study STATIC facts.cpp limits.cpp network.cpp options.cpp plan.cpp problem.cpp race.cpp settings.cpp
                                setup.cpp study.cpp study_file.cpp trainer.cpp tuning.cpp)
target_compile_options(slalom_study PRIVATE -O1)
target_compile_definitions(slalom_study PUBLIC SLALOM_VERSION="${PROJECT_VERSION}")
set_source_files_properties(facts.cpp PROPERTIES COMPILE_DEFINITIONS
  SLALOM_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, ${CMAKE_BUILD_TYPE}")
target_link_libraries(slalom_study PUBLIC slalom_store slalom_workers slalom_datasets
                                   PRIVATE tomlplusplus::tomlplusplus)
