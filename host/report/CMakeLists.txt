add_library(slalom_report STATIC csv.cpp csv_tables.cpp output_file.cpp report.cpp)
target_link_libraries(slalom_report PUBLIC slalom_analysis)
