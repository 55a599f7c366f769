add_library(slalom_sdk INTERFACE)
add_library(slalom::sdk ALIAS slalom_sdk)
set_target_properties(slalom_sdk PROPERTIES SLALOM_LEVELS "${SLALOM_BUILT_LEVELS}")
target_include_directories(slalom_sdk INTERFACE include)
target_compile_features(slalom_sdk INTERFACE cxx_std_20)
target_link_libraries(slalom_sdk INTERFACE Eigen3::Eigen)

find_package(Threads REQUIRED)
pkg_check_modules(core_libraries REQUIRED IMPORTED_TARGET libutf8proc libxxhash)

# What every level shares. It is built for the baseline, and sees no vector types.
add_library(slalom_core STATIC support/hash.cpp support/option.cpp support/resources.cpp support/text.cpp support/wording.cpp
                               network/architecture.cpp network/nonzeros.cpp network/pairing.cpp training/scores.cpp training/start.cpp)
target_include_directories(slalom_core PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(slalom_core PUBLIC fmt::fmt Boost::headers PRIVATE PkgConfig::core_libraries Threads::Threads)

# The engine, once for each instruction set.
pkg_check_modules(xsimd REQUIRED IMPORTED_TARGET xsimd)  # its CMake package would ask for xtl too
foreach(level IN LISTS SLALOM_BUILT_LEVELS)
  set(engine slalom_engine_${level})
  add_library(${engine} STATIC
    network/activation.cpp network/algebra.cpp network/batch.cpp network/feed.cpp network/gauss_newton.cpp network/kernels.cpp
    network/layer_sum.cpp network/network.cpp network/online.cpp network/pass.cpp network/product.cpp network/sparse_feed.cpp
    training/boundary.cpp training/objective.cpp training/pace.cpp training/run.cpp training/scorer.cpp)
  target_link_libraries(${engine} PUBLIC slalom_core PRIVATE Eigen3::Eigen PkgConfig::xsimd)
  # Eigen 5's own kernels for AVX-512 take longer to compile than the rest of the engine.
  target_compile_definitions(${engine} PRIVATE EIGEN_USE_AVX512_GEMM_KERNELS=0 EIGEN_USE_AVX512_TRSM_KERNELS=0)
  # With AVX-512, g++ 12 warns falsely about its own intrinsics.
  target_compile_options(${engine} PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized>)
  slalom_target_level(${engine} ${level})
endforeach()

# The kernels are vectorised by hand; the compiler's own attempts, on their row pointers, only stall them.
# Under sanitizers, checking each pointer of their unrolled loops twice would take minutes to compile, so
# that is left to AddressSanitizer.
set(kernel_options -fno-tree-vectorize)
if(SLALOM_SANITIZE)
  list(APPEND kernel_options -fno-sanitize=null,alignment,pointer-overflow,bounds,object-size
       -fno-sanitize-address-use-after-scope)
endif()
set_source_files_properties(network/activation.cpp network/kernels.cpp network/product.cpp
                            PROPERTIES COMPILE_OPTIONS "${kernel_options}")
