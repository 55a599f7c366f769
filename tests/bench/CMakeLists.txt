# run.sh builds the peers, each in the way that suits it best. This only tells the linters how to read them.
add_library(bench_peers OBJECT EXCLUDE_FROM_ALL peers/eigen_peer.cpp peers/fann_peer.c peers/fma_peak.c)
target_link_libraries(bench_peers PRIVATE Eigen3::Eigen)
