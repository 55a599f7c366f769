// Tables for documents.
#pragma once

#include <string>

#include "host/report/content/table.hpp"

namespace slalom::report {

// A floating table that needs the booktabs package, and fits a page of the article class. A wide one is set
// in several parts, and a long one goes on in further floats. \ref finds it as tab:LABEL.
std::string latex_table(Table table, const std::string& label);

std::string markdown_table(const Table& table);

}  // namespace slalom::report
