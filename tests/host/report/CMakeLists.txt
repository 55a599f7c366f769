slalom_add_test(report SOURCES report_test.cpp LIBRARIES slalom_report slalom_test_races)
slalom_add_test(browser SOURCES browser_test.cpp LIBRARIES slalom_report slalom_test_races NEEDS browser)
