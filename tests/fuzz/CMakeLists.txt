add_library(slalom_fuzz_targets STATIC targets.cpp)
target_link_libraries(slalom_fuzz_targets PUBLIC slalom_datasets)
slalom_add_test(fuzz_inputs SOURCES replay_test.cpp LIBRARIES slalom_fuzz_targets)

# Only clang can link this; `./dev fuzz` builds and runs it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE slalom_fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
