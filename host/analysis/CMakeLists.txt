add_library(slalom_analysis STATIC analysis.cpp curves.cpp goal.cpp overall.cpp pairs.cpp problem.cpp statistics.cpp
                                   verdict.cpp wording.cpp)
target_link_libraries(slalom_analysis PUBLIC slalom_core)
target_compile_options(slalom_analysis PRIVATE -O1)
