# The SDK's CMake package, the manual, and the Debian package of everything installed.
include(CMakePackageConfigHelpers)

# The build tree gets the package too, so that plugins can be built against it.
set(package_dir ${PROJECT_BINARY_DIR}/lib/cmake/slalom)
configure_file(core/cmake/slalom-config.cmake.in ${package_dir}/slalom-config.cmake @ONLY)
write_basic_package_version_file(${package_dir}/slalom-config-version.cmake COMPATIBILITY SameMinorVersion)
foreach(file add_trainer.cmake levels.cmake trainer.map)
  configure_file(core/cmake/${file} ${package_dir}/${file} COPYONLY)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

install(DIRECTORY ${package_dir} DESTINATION lib/cmake)
install(DIRECTORY core/include/slalom DESTINATION include)
install(DIRECTORY docs DESTINATION share/doc/slalom)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/slalom)
install(FILES datasets/shipped/NOTICE.md DESTINATION share/doc/slalom/datasets/shipped)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The slalom developers")
  set(CPACK_PACKAGE_DESCRIPTION "Loads trainers as plugins, runs them on the same data and initial weights,\n"
                                "and reports which learns fastest and which generalises best.")
  string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For writing plugins, and for --figures.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, make, libeigen3-dev, gnuplot-nox | gnuplot")
  include(CPack)
endif()
