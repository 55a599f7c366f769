add_library(slalom_system STATIC files.cpp shell.cpp)
target_compile_options(slalom_system PRIVATE -O1)
target_link_libraries(slalom_system PUBLIC slalom_core)
