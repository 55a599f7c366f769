add_library(slalom_sdk INTERFACE)
add_library(slalom::sdk ALIAS slalom_sdk)
set_target_properties(slalom_sdk PROPERTIES EXPORT_NAME sdk EXPORT_PROPERTIES SLALOM_LEVELS
                                            SLALOM_LEVELS "${SLALOM_BUILT_LEVELS}")
target_include_directories(slalom_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:include>)
target_compile_features(slalom_sdk INTERFACE cxx_std_20)
target_link_libraries(slalom_sdk INTERFACE Eigen3::Eigen)

# What every level shares. It is built for the baseline, and sees no vector types.
add_library(slalom_core STATIC support/text.cpp network/architecture.cpp)
target_include_directories(slalom_core PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(slalom_core PUBLIC fmt::fmt Boost::headers)
