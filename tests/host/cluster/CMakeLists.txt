slalom_add_test(shards SOURCES shards_test.cpp LIBRARIES slalom_cluster)
slalom_add_test(slurm SOURCES slurm_test.cpp LIBRARIES slalom_workers NEEDS slurm)
add_dependencies(test_shards slalom)
add_dependencies(test_slurm slalom)
