find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Chart.js 3 comes from Debian's libjs-chart.js, or else from npm.
set(chart_js_folders /usr/share/javascript/chart.js ${CMAKE_CURRENT_BINARY_DIR}/node_modules/chart.js/dist)
find_file(SLALOM_CHART_JS chart.min.js PATHS ${chart_js_folders} NO_CMAKE_FIND_ROOT_PATH)
if(NOT SLALOM_CHART_JS)
  execute_process(COMMAND npm install --prefix ${CMAKE_CURRENT_BINARY_DIR} --no-save --no-audit --no-fund
                          --no-update-notifier --ignore-scripts chart.js@3.9.1 OUTPUT_QUIET)
  find_file(SLALOM_CHART_JS chart.min.js PATHS ${chart_js_folders} NO_CMAKE_FIND_ROOT_PATH)
endif()
if(NOT SLALOM_CHART_JS)
  message(FATAL_ERROR "Chart.js 3 is not installed, and npm could not fetch it. Install libjs-chart.js or npm, "
                      "or name a copy with -DSLALOM_CHART_JS=FOLDER/chart.min.js.")
endif()

# These files become string constants, so the program needs none of them at run time.
foreach(file page/page.html page/page.css page/print.css page/scales.js page/charts.js page/reading.js page/saving.js
             page/tables.js page/page.js paper/figure.gp.in ${SLALOM_CHART_JS})
  cmake_path(GET file FILENAME name)
  file(READ ${file} ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(content/assets.cpp.in assets.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES COMPILE_OPTIONS
                                                                              -Wno-overlength-strings)

add_library(slalom_report STATIC
  report.cpp csv/analysis_tables.cpp csv/run_tables.cpp
  content/answers.cpp content/captions.cpp content/chart.cpp content/charts.cpp content/dots.cpp
  content/overall_charts.cpp content/overall_tables.cpp content/overall_view.cpp content/pair_tables.cpp
  content/scale.cpp content/table.cpp content/tables.cpp content/tuning_charts.cpp content/tuning_table.cpp
  page/appendix.cpp page/chart_store.cpp page/html.cpp page/page.cpp page/sections.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp
  paper/figures.cpp paper/gnuplot.cpp paper/latex.cpp paper/latex_text.cpp paper/ledger.cpp paper/markdown.cpp
  terminal/plot.cpp terminal/summary.cpp)
target_link_libraries(slalom_report PUBLIC slalom_analysis slalom_system
                                    PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
target_compile_options(slalom_report PRIVATE -O1)
